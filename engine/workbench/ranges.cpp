#include "engine/workbench/ranges.h"

#include "engine/text/dates.h"
#include "engine/text/error.h"

#include <QRegularExpression>
#include <cmath>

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
        static const QRegularExpression form(R"(^[0-9]{1,3}(?:\.([0-9]{1,4}))?$)");
        const QRegularExpressionMatch parts = form.match(number);
        if (!parts.hasMatch() || number.toDouble() > 100)
            throw InputError("Scores run from 0 to 100. Write a range, such as 80..100.");
        const qint64 middle = qRound64(number.toDouble() * 1e7);
        const qint64 half = qRound64(5e6 / std::pow(10, parts.capturedLength(1)));
        return Range{middle - half, middle + half - 1};
    });
}

} // namespace winnow
