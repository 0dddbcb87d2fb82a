#pragma once

#include "engine/index/families.h"
#include "engine/index/index.h"
#include "engine/people/correspondence.h"
#include "engine/repetition/fingerprint.h"
#include "engine/repetition/groups.h"

namespace winnow {

/// The conversations of a collection.
struct Threads {
    /// Each in order of time. Whatever is not mail, or answers nothing and is not answered, is alone in its group.
    DocumentGroups groups;
    /// By document: a later message of its thread that holds all its text and attachments and shows the same people;
    /// -1 if there is none. Only top-level emails hold or are held.
    std::vector<DocumentNumber> heldBy;

    bool isInclusive(DocumentNumber document) const { return heldBy[size_t(document)] < 0; }

    /// The inclusive message at the end of the chain of those that hold it; itself if it is inclusive.
    DocumentNumber inclusiveFor(DocumentNumber document) const
    {
        while (!isInclusive(document))
            document = heldBy[size_t(document)];
        return document;
    }
};

/// The ids in messages' own headers, as fingerprints.
struct ReplyHeaders {
    std::vector<std::pair<Fingerprint, DocumentNumber>> ids;
    std::vector<std::pair<Fingerprint, DocumentNumber>> references;
    std::vector<DocumentNumber> mail; ///< Every message, with ids or without, in order.

    void add(const Document& document);
};

/// What threads are found from.
struct ThreadEvidence {
    const Index& index;
    const Families& families;
    const Correspondence& correspondence;
    const ReplyHeaders& headers;
    /// Whether `earlier` was read in full, and `later` has each of its attachments.
    std::function<bool(DocumentNumber earlier, DocumentNumber later)> keepsAttachments;
};

/// Links messages by their reply headers, by what they quote, and failing both by subject and people. Throws Cancelled
/// soon after a stop.
Threads findThreads(const ThreadEvidence& evidence, const std::stop_token& stop);

} // namespace winnow
