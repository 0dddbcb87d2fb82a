#include "engine/terms/timeline.h"

#include <algorithm>

namespace winnow {

std::vector<DocumentGroup> timelineOf(const DocumentSet& documents, std::span<const std::optional<qint64>> dates,
                                      const QTimeZone& zone)
{
    std::vector<DocumentNumber> ordered = membersOf(documents);
    const auto dateOf = [&](size_t document) { return dates[document].value_or(std::numeric_limits<qint64>::max()); };
    std::ranges::sort(ordered, {}, dateOf);
    const auto undated = std::ranges::lower_bound(ordered, std::numeric_limits<qint64>::max(), {}, dateOf);

    std::vector<DocumentGroup> periods;
    auto next = ordered.begin();
    const auto takeUntil = [&](auto end, const QString& name, bool evenIfEmpty) {
        if (evenIfEmpty || next != end)
            periods.push_back({name, {next, end}});
        next = end;
    };
    if (const auto dated = undated - ordered.begin(); dated > 0) {
        const auto dayAt = [&](auto place) {
            return QDateTime::fromMSecsSinceEpoch(dateOf(ordered[place]), zone).date();
        };
        const auto start = [&](QDate day) {
            return std::ranges::lower_bound(ordered, day.startOfDay(zone).toMSecsSinceEpoch(), {}, dateOf);
        };
        const auto strays = dated / 100;
        const QDate last = dayAt(dated - 1 - strays);
        const QDate first = std::max(dayAt(strays), last.addYears(-60));
        const bool byMonth = first.addYears(5) > last;
        QDate day(first.year(), byMonth ? first.month() : 1, 1);
        takeUntil(start(day), "Earlier", false);
        for (QDate following; day <= last; day = following) {
            following = day.addMonths(byMonth ? 1 : 12);
            takeUntil(start(following), day.toString(byMonth ? "yyyy-MM" : "yyyy"), true);
        }
        takeUntil(undated, "Later", false);
    }
    takeUntil(ordered.end(), "No date", false);
    return periods;
}

} // namespace winnow
