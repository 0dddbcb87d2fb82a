#pragma once

#include "engine/people/people.h"
#include "engine/people/quotes.h"
#include "engine/workbench/state.h"

namespace winnow {

/// A document of the same thread as another, or one of its near-duplicates.
struct KinRow {
    DocumentNumber number = 0;
    QString title; ///< Who sent it and when, or else what it is called.
    QString note;  ///< What goes before the title: whether it is inclusive, or how like the longest it is.
};

/// Some documents around one, which is among them; empty if it stands alone.
struct KinList {
    std::vector<KinRow> rows;
    int total = 0; ///< More than the rows, if there are very many.
};

/// What the viewer and the panels beside it show of a document's place in the mail.
struct Kinship {
    std::vector<QuotedMessage> quotations;
    // The rest is empty until the state has its people.
    Participants participants;
    Participants carriers; ///< For an attachment, who is on the message at the top of its family.
    KinList thread;
    KinList similar;
    std::optional<DocumentNumber> heldBy; ///< An inclusive message that holds it whole, if it is not inclusive.
    QString warning;                      ///< For when it is coded privileged; empty if no third party is on it.
};

/// Never waits for the structure, and takes no longer in a large matter than in a small one.
std::shared_ptr<const Kinship> kinshipOf(const MatterState& state, const Collection& collection,
                                         const Document& document);

/// thirdPartyWarning() for a document, or else for the message that carried it.
QString thirdPartyWarning(const People& people, const Document& document);

} // namespace winnow
