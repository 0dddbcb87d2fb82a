#pragma once

#include "engine/index/token.h"
#include "engine/store/database.h"

#include <QHash>

namespace winnow {

/// Why a document stops a production.
enum class HoldKind : std::uint8_t {
    Undecided,
    LapsedWaiver,
    Unmarked,       ///< Partly privileged, with no passage marked.
    StaleRedaction, ///< Its text has changed under a redaction.
    StrayRedaction, ///< It has redactions, but is not coded privileged.
    // The lead can clear the rest, after looking.
    Conflict,
    Reread, ///< A retry has read more of it since it was coded.
    Repeats,
    Enclosed, ///< It lies inside a withheld file or attachment.
    Hidden,
    Metadata, ///< Its native has privileged words where no reviewer sees them.
};

/// As the record and the command line spell it: "undecided", "repeats"...
QString holdName(HoldKind kind);

struct ProductionHold {
    DocumentNumber document = 0;
    QString id;
    HoldKind kind = HoldKind::Undecided;
    QString reason;      ///< A sentence, which never quotes a document.
    QByteArray evidence; ///< Changes with the cause, so that a clearance covers only what was looked at.
    std::optional<DocumentNumber> source; ///< The withheld or redacted document behind it.
    QString words;                        ///< Those in question, for the lead alone.

    bool isClearable() const { return kind >= HoldKind::Conflict; }
};

/// The lead's waiver of a privilege decision, or clearance of a hold.
struct Clearance {
    DocumentNumber document = 0;
    QString kind; ///< "waiver", or the name of a hold.
    QByteArray evidence;
    QString reason;
    QString reviewer;
    QDateTime time;
};

inline const QString waiverKind = QStringLiteral("waiver");

/// Each document's latest of each kind, unless it has been withdrawn.
using Clearances = QHash<std::pair<DocumentNumber, QString>, Clearance>;
Clearances standingClearances(const Database& work);

bool isCleared(const Clearances& clearances, const ProductionHold& hold);

/// Throws InputError, and clears none, if any cannot be cleared, or if they are of several documents and are not all
/// for hidden content: the others need a look at each document by itself.
void clearHolds(Database& work, const QList<ProductionHold>& holds, const QString& reason, const QString& reviewer);

/// The documents must be ones that may be waived. Throws InputError if no reason is given.
void storeWaiver(Database& work, std::span<const DocumentNumber> documents, const QString& reason,
                 const QString& reviewer);

/// Takes back these documents' waivers and clearances, or those of one kind, and returns how many there were.
int withdrawClearances(Database& work, std::span<const DocumentNumber> documents, const QString& reviewer,
                       const QString& kind = {});

} // namespace winnow
