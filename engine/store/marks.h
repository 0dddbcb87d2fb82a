#pragma once

#include "engine/store/database.h"
#include "engine/store/document.h"

namespace winnow {

/// A reviewer's call on one occurrence of a term. It teaches the field's model, and never codes the document.
struct OccurrenceMark {
    DocumentNumber document = 0;
    QString field;
    QString part;        ///< The part of the document, by its name in a search: "body", "subject", ...
    qsizetype begin = 0; ///< In UTF-16 units, which unlike word positions outlive a change of tokenizer.
    qsizetype end = 0;
    std::optional<bool> positive; ///< None takes an earlier mark back.

    bool operator==(const OccurrenceMark&) const = default;
};

/// The marks that stand: the latest on each occurrence, unless it was taken back.
QList<OccurrenceMark> occurrenceMarks(const Database& work);

void storeMark(Database& work, const OccurrenceMark& mark, const QString& reviewer);

} // namespace winnow
