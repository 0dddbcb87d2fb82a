#pragma once

#include "engine/store/coding.h"

#include <chrono>

namespace winnow {

/// A longer wait between two of a reviewer's saves is a break, and does not count against their pace.
constexpr std::chrono::minutes longestReading{15};

/// One reviewer's work by hand. What they undid does not count.
struct ReviewerRecord {
    QString name;
    std::vector<DocumentNumber> coded;      ///< Each list is in order, and has a document once.
    std::vector<DocumentNumber> checked;    ///< Where someone else has since confirmed or changed their call.
    std::vector<DocumentNumber> overturned; ///< Where someone else has since changed it.
    double hours = 0;                       ///< Between saves, without breaks.
    std::optional<double> perHour;          ///< Documents. None until they have gone from one to another.

    /// Of the checked documents. None if there are none.
    std::optional<double> overturnRate() const;
};

/// By name. Calls are those in fields of a single choice, but for the flag.
QList<ReviewerRecord> reviewerRecords(const QList<CodingField>& fields, const Coding& coding);

/// The documents whose privilege call protects less than another person's last call on them did, until quality control
/// settles it. They must not be produced meanwhile. In order.
std::vector<DocumentNumber> privilegeConflicts(const Coding& coding);

/// The fields in which members of a team have coded a document differently, until quality control settles it. For a
/// field of text or of several choices, and for the flag, only if neither had seen the other's.
QList<const CodingField*> rivalFields(const QList<CodingField>& fields, const Coding& coding, DocumentNumber document);

/// The `queue` of a decision that settles such a conflict by confirming the call.
inline const QString conflictQueue = QStringLiteral("quality:conflicts");

} // namespace winnow
