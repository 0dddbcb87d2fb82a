#include "engine/store/passage_notes.h"

#include "engine/store/fields.h"

#include <map>

namespace winnow {

QList<PassageNote> passageNoteLog(const Database& work, std::optional<DocumentNumber> document)
{
    QList<PassageNote> notes;
    Statement row = work.run(R"(
        SELECT document, part, first_unit, end_unit, note, reviewer, time FROM passage_notes
        WHERE document BETWEEN ? AND ? AND document NOT IN (SELECT document FROM purged_documents) ORDER BY id)",
                             document.value_or(0), document.value_or(std::numeric_limits<int>::max()));
    while (row.next())
        notes.append({row.number(0), row.text(1), row.wideNumber(2), row.wideNumber(3), row.text(4), row.text(5),
                      QDateTime::fromMSecsSinceEpoch(row.wideNumber(6), Qt::UTC)});
    return notes;
}

QList<PassageNote> standingNotes(const QList<PassageNote>& log)
{
    std::map<std::tuple<DocumentNumber, bool, QString, qsizetype, qsizetype, QString>, PassageNote> latest;
    for (const PassageNote& note : log)
        latest[{note.document, note.part == "body", note.part, note.begin, note.end, note.reviewer}] = note;
    QList<PassageNote> notes;
    for (const auto& [passage, note] : latest)
        if (!note.text.isEmpty())
            notes << note;
    return notes;
}

void storePassageNote(Database& work, const PassageNote& note)
{
    const QString text = CodingField{.label = "A note", .kind = FieldKind::Text}.valueFrom(note.text);
    work.run("INSERT INTO passage_notes (reviewer, time, document, part, first_unit, end_unit, note) "
             "VALUES (?, ?, ?, ?, ?, ?, ?)",
             note.reviewer, QDateTime::currentMSecsSinceEpoch(), note.document, note.part, qint64(note.begin),
             qint64(note.end), text);
}

} // namespace winnow
