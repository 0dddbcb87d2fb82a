#include "engine/intake/load_dates.h"

#include <QRegularExpression>
#include <cmath>

namespace winnow {
namespace {

/// A zone named as "America/Chicago", "Central Standard Time", "ET", "PST" or "UTC-05:00"; otherwise an invalid one.
QTimeZone zoneNamed(const QString& name)
{
    static const QRegularExpression windowsOffset(R"(^\((?:UTC|GMT)[-+\d: ]*\)\s*)");
    static const QHash<QString, QByteArray> regions{
        {"ET", "America/New_York"},     {"EASTERN", "America/New_York"},    {"CT", "America/Chicago"},
        {"CENTRAL", "America/Chicago"}, {"MT", "America/Denver"},           {"MOUNTAIN", "America/Denver"},
        {"PT", "America/Los_Angeles"},  {"PACIFIC", "America/Los_Angeles"}, {"COORDINATED UNIVERSAL", "UTC"}};
    const QString bare = QString(name).remove(windowsOffset);
    for (const QByteArray& id :
         {regions.value(bare.toUpper().remove(" (US & CANADA)").remove(" TIME")),
          QTimeZone::windowsIdToDefaultIanaId(bare.toUtf8()), name.contains('/') ? name.toUtf8() : QByteArray()})
        if (!id.isEmpty() && QTimeZone::isTimeZoneIdAvailable(id))
            return QTimeZone(id);
    const QDateTime noon = readDates({"2000-01-01 12:00 " + name}, QTimeZone::utc(), DateOrder::Unknown).front();
    return noon.isValid() ? QTimeZone(noon.offsetFromUtc()) : QTimeZone();
}

/// A number of days as Excel counts them, as a date and any time.
QString fromSerial(QString days)
{
    const double number = days.replace(',', '.').toDouble();
    const QDateTime moment = QDateTime({1899, 12, 30}, {0, 0}, Qt::UTC).addSecs(std::llround(number * 86400));
    return moment.toString(number == std::floor(number) ? "yyyy-MM-dd" : "yyyy-MM-dd HH:mm:ss");
}

/// A date and a time from their two columns, in a form that readDates() takes.
QString joined(QString date, QString time)
{
    static const QRegularExpression serial(R"(^[1-7]\d{4}([.,]\d+)?$)"); // From 1927 to 2119.
    static const QRegularExpression fraction(R"(^0([.,]\d{3,}|[.,]\d|[.,][27]5)?$)");
    static const QRegularExpression digits(R"(^(\d\d?)\.?([0-5]\d)(?:\.?([0-5]\d))?$)");
    static const QRegularExpression noDay(R"(^(1899-12-3[01]|1900-01-01)[ T]?)");
    static const QRegularExpression ownTime(R"([ T]+\d\d?:\d\d(:\d\d(\.\d+)?)?( ?[AP]M)?$)",
                                            QRegularExpression::CaseInsensitiveOption);
    if (date.contains(serial))
        date = fromSerial(date);
    if (time.isEmpty())
        return date;
    if (time.contains(fraction))
        time = time == "0" ? "00:00" : fromSerial(time);
    else if (const QRegularExpressionMatch match = digits.match(time); match.hasMatch())
        time = match.capturedTexts().mid(1).join(':');
    // Beside a column of times, exports write the date with midnight, or with the same time again.
    return date.remove(ownTime) + ' ' + time.remove(noDay);
}

/// Concordance and others write a missing date as zeros.
bool isNoDate(const QString& date)
{
    return std::ranges::none_of(date, [](QChar c) { return c.isLetterOrNumber() && c != u'0'; });
}

} // namespace

std::vector<RowDate> datesOfRows(const MappedTable& mapped, const QTimeZone& zone, DateOrder order)
{
    const std::vector<TableRow>& rows = mapped.table.rows;
    std::vector<RowDate> read;
    QStringList values;
    for (const TableRow& row : rows) {
        QString date = mapped.cell(row, "date");
        QString time = mapped.cell(row, "time");
        if (isNoDate(date) && isNoDate(time)) {
            date = isNoDate(mapped.cell(row, "filedate")) ? QString() : mapped.cell(row, "filedate");
            time.clear();
        }
        read.push_back({(date + ' ' + time).trimmed()});
        values << joined(date, time);
    }

    // The whole column is read in each zone, since any row may be the one that shows the order of day and month.
    const std::vector<QDateTime> dates = readDates(values, zone, order);
    QHash<QString, std::vector<QDateTime>> byZone;
    for (size_t row = 0; row < rows.size(); ++row) {
        read[row].date = dates[row];
        const QString name = mapped.cell(rows[row], "timezone");
        if (name.isEmpty() || !values[qsizetype(row)].contains(':') || dates[row].timeSpec() == Qt::OffsetFromUTC)
            continue;
        if (!byZone.contains(name)) {
            const QTimeZone named = zoneNamed(name);
            if (!named.isValid())
                throw InputError(
                    QString("The time zone “%1” in row %2 is not known. Write it as America/Chicago or UTC-06:00.")
                        .arg(name, QString::number(rows[row].number)));
            byZone[name] = readDates(values, named, order);
        }
        read[row].date = byZone[name][row];
    }
    return read;
}

} // namespace winnow
