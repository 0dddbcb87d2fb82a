#include "engine/expertise/directory.h"

#include "engine/expertise/schema.h"

#include <QHash>

namespace winnow {
namespace {

/// Groups a query's second column by its first, without repeats.
QHash<int, QStringList> readLists(const Database& database, const QString& sql)
{
    QHash<int, QStringList> lists;
    for (Statement rows = database.run(sql); rows.next();)
        if (QStringList& list = lists[rows.number(0)]; !list.contains(rows.text(1)))
            list << rows.text(1);
    return lists;
}

} // namespace

Firm readDirectory(const QString& path)
{
    const Database database(path, directorySchema());
    database.run("BEGIN"); // One snapshot, even while another process imports. Closing the connection ends it.
    const auto attorneyPractices = readLists(
        database,
        "SELECT attorney, name FROM attorney_practices JOIN practices ON number = practice ORDER BY position");
    const auto matterPractices = readLists(
        database, "SELECT matter, name FROM matter_practices JOIN practices ON number = practice ORDER BY position");
    const auto teams = readLists(
        database, "SELECT matter, id FROM team_members JOIN attorneys ON number = attorney ORDER BY position");

    Firm firm;
    for (Statement row = database.run("SELECT number, id, name, bio FROM attorneys ORDER BY number"); row.next();)
        firm.attorneys.append({row.text(1), row.text(2), row.text(3), attorneyPractices[row.number(0)]});
    for (Statement row = database.run("SELECT number, id, narrative FROM matters ORDER BY number"); row.next();)
        firm.matters.append({row.text(1), row.text(2), matterPractices[row.number(0)], teams[row.number(0)]});
    for (Statement row = database.run("SELECT name, description FROM practices ORDER BY number"); row.next();)
        firm.practices.append({row.text(0), row.text(1)});
    return firm;
}

} // namespace winnow
