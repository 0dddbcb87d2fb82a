#include "engine/store/searches.h"

#include "engine/text/error.h"

#include <QDateTime>

namespace winnow {

QList<SavedSearch> savedSearches(const Database& work)
{
    QList<SavedSearch> searches;
    for (Statement rows = work.run("SELECT name, query FROM saved_searches ORDER BY lower(name)"); rows.next();)
        searches.push_back({rows.text(0), rows.text(1)});
    return searches;
}

void saveSearch(Database& work, const SavedSearch& search)
{
    if (search.name.trimmed().isEmpty())
        throw InputError("A saved search needs a name.");
    for (const SavedSearch& other : savedSearches(work))
        if (other.name.compare(search.name, Qt::CaseInsensitive) == 0)
            throw InputError(QString("There is already a saved search named “%1”.").arg(other.name));
    work.run("INSERT INTO saved_searches (name, query) VALUES (?, ?)", search.name, search.query);
}

void removeSearch(Database& work, const QString& name)
{
    if (std::ranges::count(savedSearches(work), name, &SavedSearch::name) == 0)
        throw InputError(QString("There is no saved search named “%1”.").arg(name));
    work.run("DELETE FROM saved_searches WHERE name = ?", name);
}

QStringList searchHistory(const Database& work, const QString& reviewer)
{
    QStringList queries;
    Statement rows = work.local().run(
        "SELECT query FROM search_history WHERE reviewer = ? GROUP BY query ORDER BY max(id) DESC LIMIT 15", reviewer);
    while (rows.next())
        queries << rows.text(0);
    return queries;
}

void logSearch(Database& work, const QString& reviewer, const QString& query)
{
    work.local().run("INSERT INTO search_history (reviewer, time, query) VALUES (?, ?, ?)", reviewer,
                     QDateTime::currentMSecsSinceEpoch(), query);
}

} // namespace winnow
