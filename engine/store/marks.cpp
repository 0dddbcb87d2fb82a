#include "engine/store/marks.h"

namespace winnow {

QList<OccurrenceMark> occurrenceMarks(const Database& work)
{
    QList<OccurrenceMark> marks;
    Statement row = work.run(R"(
        SELECT document, field, part, first_unit, end_unit, positive FROM occurrence_marks
        WHERE positive IS NOT NULL AND document NOT IN (SELECT document FROM purged_documents)
            AND id IN (SELECT max(id) FROM occurrence_marks GROUP BY document, field, part, first_unit, end_unit)
        ORDER BY id)");
    while (row.next())
        marks.push_back(
            {row.number(0), row.text(1), row.text(2), row.wideNumber(3), row.wideNumber(4), row.number(5) != 0});
    return marks;
}

void storeMark(Database& work, const OccurrenceMark& mark, const QString& reviewer)
{
    work.run("INSERT INTO occurrence_marks (reviewer, time, document, field, part, first_unit, end_unit, positive) "
             "VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
             reviewer, QDateTime::currentMSecsSinceEpoch(), mark.document, mark.field, mark.part, qint64(mark.begin),
             qint64(mark.end), std::optional<int>(mark.positive));
}

} // namespace winnow
