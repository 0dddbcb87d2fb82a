#include "engine/text/dates.h"

#include <QHash>
#include <QRegularExpression>
#include <algorithm>
#include <array>
#include <optional>
#include <span>

namespace winnow {
namespace {

constexpr std::array<QStringView, 12> months{u"January",   u"February", u"March",    u"April",
                                             u"May",       u"June",     u"July",     u"August",
                                             u"September", u"October",  u"November", u"December"};
constexpr std::array<QStringView, 7> weekdays{u"Monday", u"Tuesday",  u"Wednesday", u"Thursday",
                                              u"Friday", u"Saturday", u"Sunday"};

/// Hours east of UTC. Names with several meanings, such as IST, are left out, except those that RFC 2822 defines.
const QHash<QString, int>& zoneNames()
{
    static const QHash<QString, int> names{
        {"Z", 0},     {"UT", 0},   {"UTC", 0},  {"GMT", 0},   {"EST", -5}, {"EDT", -4},  {"CST", -6},
        {"CDT", -5},  {"MST", -7}, {"MDT", -6}, {"PST", -8},  {"PDT", -7}, {"AKST", -9}, {"AKDT", -8},
        {"HST", -10}, {"BST", 1},  {"CET", 1},  {"CEST", 2},  {"EET", 2},  {"EEST", 3},  {"JST", 9},
        {"KST", 9},   {"HKT", 8},  {"SGT", 8},  {"AEST", 10}, {"AEDT", 11}};
    return names;
}

/// One value, read both ways. The two dates are the same unless it is all numbers and ends with its year.
struct Reading {
    QDate monthFirst;
    QDate dayFirst;
    QTime time{0, 0};
    std::optional<int> offset; ///< Seconds east of UTC.
};

/// The place, from 1, of the name that `word` spells or shortens; or 0.
int placeAmong(std::span<const QStringView> names, QStringView word)
{
    const auto found = std::ranges::find_if(
        names, [&](QStringView name) { return word.size() >= 3 && name.startsWith(word, Qt::CaseInsensitive); });
    return found == names.end() ? 0 : int(found - names.begin()) + 1;
}

/// Moves the time of day and its offset from `text` to `reading`. An impossible one leaves the time invalid.
void takeTime(QString& text, Reading& reading)
{
    enum Group : std::uint8_t { Hour = 1, Minute, Second, Fraction, Half, Zone, Sign, OffsetHours, OffsetMinutes };
    static const QRegularExpression pattern(
        R"((?:(?<=\d)T|\bat\s+|\b)(\d\d?)(?::(\d\d)(?::(\d\d)(?:[.,](\d+))?)?|(?=\s*[ap]\.?m\b))(?!\d))"
        R"(\s*(?:([ap])\.?m\b\.?)?\s*(?:\(?()" +
            zoneNames().keys().join(u'|') +
            R"()(?![a-z]))?)"
            R"(\s*(?:([-+])(\d\d?)(?::?([0-5]\d))?\b(?:\s+[a-z]{3,5}$)?)?(?(6)\)?))",
        QRegularExpression::CaseInsensitiveOption);
    const QRegularExpressionMatch match = pattern.match(text);
    if (!match.hasMatch())
        return;
    const auto number = [&](Group group) { return match.capturedView(group).toInt(); };

    int hour = number(Hour);
    if (match.hasCaptured(Half)) {
        const bool afternoon = match.capturedView(Half).front().toLower() == u'p';
        hour = hour > 12 ? (afternoon ? hour : -1) : hour % 12 + (afternoon ? 12 : 0);
    }
    const int second = number(Second) == 60 ? 59 : number(Second); // QTime has no leap second.
    reading.time = QTime(hour, number(Minute), second, match.captured(Fraction).leftJustified(3, u'0', true).toInt());

    if (match.hasCaptured(Sign))
        reading.offset =
            (number(OffsetHours) * 60 + number(OffsetMinutes)) * (match.capturedView(Sign) == u"-" ? -60 : 60);
    else if (match.hasCaptured(Zone))
        reading.offset = zoneNames().value(match.captured(Zone).toUpper()) * 3600;
    if (std::abs(reading.offset.value_or(0)) > QTimeZone::MaxUtcOffsetSecs)
        reading.time = {};
    text.replace(match.capturedStart(), match.capturedLength(), u' ');
}

/// The numbers and month names of a date, without its weekday, comments and filler. Empty if anything else is there.
QList<QStringView> fieldsOf(QStringView text)
{
    constexpr std::array<QStringView, 6> filler{u"the", u"st", u"nd", u"rd", u"th", u"of"};
    QList<QStringView> fields;
    for (qsizetype begin = 0, end = 1; begin < text.size(); begin = end++) {
        const QChar first = text[begin];
        if (first == u'(') {
            end = text.lastIndexOf(u')') + 1;
            if (end <= begin)
                return {};
        } else if (first.isLetterOrNumber()) {
            while (end < text.size() && (first.isDigit() ? text[end].isDigit() : text[end].isLetter()))
                ++end;
            const QStringView field = text.sliced(begin, end - begin);
            const auto isField = [&](QStringView word) { return word.compare(field, Qt::CaseInsensitive) == 0; };
            if (first.isDigit() || (!placeAmong(weekdays, field) && std::ranges::none_of(filler, isField)))
                fields.append(field);
        } else if (!first.isSpace() && !QStringView(u"/-.,'").contains(first)) {
            return {};
        }
    }
    return fields;
}

QDate dateOf(QStringView year, QStringView month, QStringView day)
{
    bool numeric = false;
    int fullYear = year.toInt(&numeric);
    if (year.size() == 2)
        fullYear += fullYear < 50 ? 2000 : 1900;
    if (!numeric || fullYear < 1000 || year.size() > 4 || day.size() > 2)
        return {};
    return {fullYear, month.front().isLetter() ? placeAmong(months, month) : month.toInt(), day.toInt()};
}

Reading read(const QString& value)
{
    static const QRegularExpression compactDate(R"(^(\d{4})(\d\d)(\d\d)(?!\d))");
    static const QRegularExpression compactTime(R"((?<=^.{10})[T ](\d\d)(\d\d)(\d\d)(?!\d))");
    QString text = value.simplified();
    if (text.size() >= 8 && std::ranges::all_of(QStringView(text).first(8), [](QChar c) { return c.isDigit(); }))
        text.replace(compactDate, R"(\1-\2-\3)").replace(compactTime, R"(T\1:\2:\3)");

    Reading reading;
    takeTime(text, reading);
    const QList<QStringView> fields = fieldsOf(text);
    // With no offset beside it, a comment may be the name of an unknown zone.
    if (fields.size() != 3 || !reading.time.isValid() || (!reading.offset && text.contains(u'(')))
        return {};
    if (fields[0].front().isDigit() && fields[0].size() == 4) {
        reading.monthFirst = reading.dayFirst = dateOf(fields[0], fields[1], fields[2]);
        return reading;
    }
    reading.monthFirst = dateOf(fields[2], fields[0], fields[1]);
    reading.dayFirst = dateOf(fields[2], fields[1], fields[0]);
    if (fields[0].front().isLetter())
        reading.dayFirst = reading.monthFirst;
    else if (fields[1].front().isLetter())
        reading.monthFirst = reading.dayFirst;
    return reading;
}

QString spelled(QDate date)
{
    return QString("%1 %2, %3").arg(months.at(size_t(date.month() - 1))).arg(date.day()).arg(date.year());
}

bool isMonthFirst(const QStringList& values, const std::vector<Reading>& readings, DateOrder order)
{
    const auto firstWhere = [&](auto holds) {
        const auto found = std::ranges::find_if(readings, holds);
        return found == readings.end() ? -1 : found - readings.begin();
    };
    const auto month = firstWhere([](const Reading& r) { return r.monthFirst.isValid() && !r.dayFirst.isValid(); });
    const auto day = firstWhere([](const Reading& r) { return r.dayFirst.isValid() && !r.monthFirst.isValid(); });
    if (month >= 0 && day >= 0)
        throw InputError(QString("The dates are written in two ways: \"%1\" has the month first, and \"%2\" the day.")
                             .arg(values[month], values[day]));
    if (order == DateOrder::MonthFirst && day >= 0)
        throw InputError(QString("The date \"%1\" cannot be read with the month first.").arg(values[day]));
    if (order == DateOrder::DayFirst && month >= 0)
        throw InputError(QString("The date \"%1\" cannot be read with the day first.").arg(values[month]));

    if (order == DateOrder::Unknown && month < 0 && day < 0) {
        if (const auto open = firstWhere([](const Reading& r) { return r.monthFirst != r.dayFirst; }); open >= 0) {
            const Reading& reading = readings[size_t(open)];
            throw AmbiguousDate(QString("The date \"%1\" could be %2 or %3.")
                                    .arg(values[open], spelled(reading.monthFirst), spelled(reading.dayFirst)));
        }
    }
    return order == DateOrder::MonthFirst || month >= 0;
}

QDateTime inZone(QDate date, QTime time, const QTimeZone& zone)
{
    if (QDateTime moment(date, time, zone); moment.isValid())
        return moment;
    // The clocks skipped this time, so it is read by the clock of the day before.
    const int offset = zone.offsetFromUtc(QDateTime(date.addDays(-1), time, Qt::UTC));
    return QDateTime(date, time, Qt::OffsetFromUTC, offset).toTimeZone(zone);
}

} // namespace

std::vector<QDateTime> readDates(const QStringList& values, const QTimeZone& zone, DateOrder order)
{
    std::vector<Reading> readings(size_t(values.size()));
    std::ranges::transform(values, readings.begin(), read);
    const bool monthFirst = isMonthFirst(values, readings, order);

    std::vector<QDateTime> dates(readings.size());
    std::ranges::transform(readings, dates.begin(), [&](const Reading& reading) {
        const QDate date = monthFirst ? reading.monthFirst : reading.dayFirst;
        if (!date.isValid())
            return QDateTime();
        return reading.offset ? QDateTime(date, reading.time, Qt::OffsetFromUTC, *reading.offset)
                              : inZone(date, reading.time, zone);
    });
    return dates;
}

} // namespace winnow
