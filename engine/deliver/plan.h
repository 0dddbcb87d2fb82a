#pragma once

#include "engine/deliver/record.h"
#include "engine/deliver/redactions.h"
#include "engine/index/families.h"
#include "engine/store/coding.h"
#include "engine/store/collection.h"

/// What would go out for each document, given the coding. Whether it may go is for the holds to say.
namespace winnow {

/// Stands wherever words have been taken out. It is the same for any length, which is itself not given away.
inline const QString redactionMark = QStringLiteral("[REDACTED]");
/// Stands in a parent's text for the name of an attachment that is withheld.
inline const QString withheldNameMark = QStringLiteral("[NAME WITHHELD]");

/// Whether a privilege call keeps any of a document back. Any call but "no" does, even one that the lead has added.
inline bool isProtectiveCall(const QString& call)
{
    return !call.isEmpty() && call != u"no";
}

/// Withheld or Redacted, for a protective call.
inline DeliveryForm formOfCall(const QString& call)
{
    return call == u"partly" ? DeliveryForm::Redacted : DeliveryForm::Withheld;
}

/// The documents of `existing` that have a protective call, however they came by it.
DocumentSet protectedDocuments(const Coding& coding, const DocumentSet& existing);

/// Each attachment's direct parent.
using Parents = QHash<DocumentNumber, DocumentNumber>;
Parents parentsIn(const Collection& collection);
/// The nearest first.
QList<DocumentNumber> ancestorsOf(const Parents& parents, DocumentNumber document);

/// A document that is withheld or redacted, as far as the documents that hold it are concerned.
struct KeptBack {
    DocumentNumber document = 0;
    DeliveryForm form = DeliveryForm::Withheld;
    QList<Redaction> redactions;
};

struct PlannedItem {
    DocumentNumber document = 0;
    DeliveryForm form = DeliveryForm::Native;
    QList<Redaction> redactions;
    QList<KeptBack> within; ///< Its descendants that are kept back, at any depth.
};

/// Whether two plans would write the same files from the same collection.
bool isSamePlan(std::span<const PlannedItem> one, std::span<const PlannedItem> other);

/// A plan for each of `documents`: families in the order of import, and each attachment after its parent.
std::vector<PlannedItem> planDelivery(const Collection& collection, const Families& families, const Coding& coding,
                                      const Redactions& redactions, const DocumentSet& documents);

/// What is taken out of a document that is not withheld. Each list is in order, and no two ranges overlap.
struct Omissions {
    std::vector<TextRange> redacted;
    std::vector<TextRange> names; ///< Of the attachments that are kept back.
};

Omissions omissionsOf(const Collection& collection, const Document& document, const PlannedItem& item);

/// The document as the other side may see it. Nothing else of it is ever written, except a Native's original.
Document outgoing(const Collection& collection, const Document& document, const PlannedItem& item);

/// The text file of an outgoing document: a message's header, and then its body.
QString outgoingText(const Document& document, const QTimeZone& zone);

} // namespace winnow
