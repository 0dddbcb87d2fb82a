#pragma once

#include "engine/review/rules.h"

#include <span>

namespace winnow {

/// How values are brought to other documents.
enum class BulkMode : std::uint8_t {
    Add,     ///< Choices join those of a field of several, and a note joins the notes. Others, and blanks, replace.
    Replace, ///< Every value replaces the one that is there.
    Remove,  ///< The choices, or that very text, are taken off the documents that have them.
};

/// What coding many documents at once would do. Nothing is stored.
struct BulkPlan {
    QList<Decision> decisions; ///< Those that cost no document any of its privilege call.
    QList<Decision> removals;  ///< Those that do, with their details. They need a confirmation of their own.
    int changed = 0;           ///< The documents in `decisions`,
    int replaced = 0;          ///< and those of them that lose a value.
    int losingPrivilege = 0;   ///< The documents in `removals`.
    int spared = 0;            ///< Those where propagation left a different call that was made by hand.
    QString brokenRule;        ///< A rule that the plan would break, if any.
};

/// With Origin::Propagated, a call that was made by hand or imported is never replaced.
BulkPlan planBulk(const QList<CodingField>& fields, const Coding& coding, std::span<const DocumentNumber> documents,
                  const CodingValues& values, BulkMode mode, Origin origin = Origin::Bulk);

/// Those of a document's values that a save of `chosen` copies to `kin`. A field takes its details along.
CodingValues valuesToPropagate(const QList<CodingField>& fields, const CodingValues& saved, const CodingValues& chosen,
                               Kin kin);

} // namespace winnow
