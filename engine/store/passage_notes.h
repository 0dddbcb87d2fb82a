#pragma once

#include "engine/store/database.h"
#include "engine/store/document.h"

namespace winnow {

/// What a reviewer wrote about some words of a document.
struct PassageNote {
    DocumentNumber document = 0;
    QString part;        ///< By its name in a search: "body", "subject", ...
    qsizetype begin = 0; ///< In UTF-16 units.
    qsizetype end = 0;
    QString text; ///< Empty takes back the reviewer's earlier note on the same passage.
    QString reviewer;
    QDateTime time;
};

/// Every note ever written, on one document or on all, oldest first.
QList<PassageNote> passageNoteLog(const Database& work, std::optional<DocumentNumber> document = {});

/// Those of a log that stand: each reviewer's latest on each passage, unless it was taken back.
QList<PassageNote> standingNotes(const QList<PassageNote>& log);

/// Throws InputError if the text is too long.
void storePassageNote(Database& work, const PassageNote& note);

} // namespace winnow
