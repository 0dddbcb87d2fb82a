#include "engine/workbench/ranges.h"

#include "engine/text/dates.h"
#include "engine/text/error.h"

#include <QRegularExpression>

namespace winnow {
namespace {

/// `read` gives the range that one end stands for by itself.
template <typename Read>
Range between(const QString& text, Read read)
{
    const qsizetype dots = text.indexOf("..");
    if (dots < 0 || text == "..")
        return read(text);
    const QString first = text.left(dots).trimmed();
    const QString last = text.mid(dots + 2).trimmed();
    const Range range{(first.isEmpty() ? Range() : read(first)).first, (last.isEmpty() ? Range() : read(last)).last};
    if (range.first > range.last)
        throw InputError(QString("“%1” ends before it starts.").arg(text));
    return range;
}

} // namespace

Range dateRange(const QString& text, const QTimeZone& zone)
{
    return between(text, [&](const QString& period) {
        static const QRegularExpression yearOrMonth(R"(^(\d{4})(?:[-/.](\d\d?))?$)");
        const QRegularExpressionMatch parts = yearOrMonth.match(period);
        const bool isMonth = parts.hasCaptured(2);
        const QDate first = parts.hasMatch()
                                ? QDate(parts.captured(1).toInt(), isMonth ? parts.captured(2).toInt() : 1, 1)
                            : period.contains(':') ? QDate()
                                                   : readDates({period}, zone, DateOrder::Unknown).front().date();
        if (!first.isValid())
            throw InputError(QString("“%1” is not a day, month or year. Write 2001-03-05, 2001-03 or 2001, or two of "
                                     "them joined by “..”.")
                                 .arg(period));
        const QDate next = parts.hasMatch() ? first.addMonths(isMonth ? 1 : 12) : first.addDays(1);
        return Range{first.startOfDay(zone).toMSecsSinceEpoch(), next.startOfDay(zone).toMSecsSinceEpoch() - 1};
    });
}

Range scoreRange(const QString& text)
{
    return between(text, [](const QString& number) {
        bool isNumber = false;
        const int score = number.toInt(&isNumber);
        if (!isNumber || score < 0 || score > 100)
            throw InputError("Scores run from 0 to 100. Write a range, such as 80..100.");
        return Range{score, score};
    });
}

} // namespace winnow
