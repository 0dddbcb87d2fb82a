#include "engine/expertise/import.h"

#include "engine/expertise/records.h"
#include "engine/expertise/schema.h"
#include "engine/text/error.h"
#include "engine/text/tokenizer.h"
#include "engine/text/wording.h"

#include <QDir>
#include <map>

namespace winnow {
namespace {

void writePractices(const Database& database, const QList<Record>& records)
{
    Statement add = database.prepare("INSERT INTO practices (folded_name, name, listed) VALUES (?, ?, 1) "
                                     "ON CONFLICT (folded_name) DO UPDATE SET name = excluded.name, listed = 1");
    Statement describe = database.prepare("UPDATE practices SET description = ? WHERE folded_name = ?");
    for (const Record& record : records) {
        add.run(foldedName(record.key), record.key);
        if (record.cells.contains("description"))
            describe.run(record.cells["description"], foldedName(record.key));
    }
}

/// Adds or updates the rows of the table for `kind`, "attorney" or "matter", in the named columns.
void writeRows(const Database& database, const QString& kind, const QStringList& columns, const QList<Record>& records)
{
    Statement add = database.prepare(QString("INSERT INTO %1s (id) VALUES (?) ON CONFLICT DO NOTHING").arg(kind));
    for (const Record& record : records)
        add.run(record.key);
    for (const QString& column : columns) {
        Statement set = database.prepare(QString("UPDATE %1s SET %2 = ? WHERE id = ?").arg(kind, column));
        for (const Record& record : records)
            if (record.cells.contains(column))
                set.run(record.cells[column], record.key);
    }
}

/// Replaces the practices of each attorney or matter.
void writeTags(const Database& database, const QString& kind, const QList<Record>& records)
{
    Statement find = database.prepare(QString("SELECT number FROM %1s WHERE id = ?").arg(kind));
    Statement clear = database.prepare(QString("DELETE FROM %1_practices WHERE %1 = ?").arg(kind));
    Statement add = database.prepare("INSERT INTO practices (folded_name, name) VALUES (?, ?) ON CONFLICT DO NOTHING");
    Statement tag = database.prepare(QString("INSERT INTO %1_practices (%1, practice, position) SELECT ?, number, ? "
                                             "FROM practices WHERE folded_name = ? ON CONFLICT DO NOTHING")
                                         .arg(kind));
    for (const Record& record : records) {
        if (!record.cells.contains("practices"))
            continue;
        const auto number = find.run(record.key).single<int>();
        clear.run(number);
        for (int position = 0; const QString& practice : itemsOf(record.cells["practices"])) {
            add.run(foldedName(practice), practice);
            tag.run(number, position++, foldedName(practice));
        }
    }
}

/// Replaces each matter's team with members who are not yet linked.
void writeTeams(const Database& database, const QList<Record>& matters)
{
    Statement find = database.prepare("SELECT number FROM matters WHERE id = ?");
    Statement clear = database.prepare("DELETE FROM team_members WHERE matter = ?");
    Statement add =
        database.prepare("INSERT INTO team_members (matter, member, position) VALUES (?, ?, ?) ON CONFLICT DO NOTHING");
    for (const Record& matter : matters) {
        if (!matter.cells.contains("attorneys"))
            continue;
        const auto number = find.run(matter.key).single<int>();
        clear.run(number);
        for (int position = 0; const QString& member : itemsOf(matter.cells["attorneys"]))
            add.run(number, member, position++);
    }
}

/// Links every team member who can be only one attorney, and returns a notice about each of the others.
QStringList linkMembers(const Database& database)
{
    database.run("UPDATE team_members SET attorney = (SELECT number FROM attorneys WHERE id = member) "
                 "WHERE attorney IS NULL");
    std::map<std::vector<std::string>, QStringList> idsByName;
    for (Statement row = database.run("SELECT id, name FROM attorneys ORDER BY number"); row.next();)
        if (const auto words = wordsOf(row.text(1)); !words.empty())
            idsByName[words] << row.text(0);

    std::map<QString, QStringList> mattersByMember;
    for (Statement row = database.run("SELECT member, id FROM team_members JOIN matters ON number = matter "
                                      "WHERE attorney IS NULL ORDER BY number");
         row.next();)
        mattersByMember[row.text(0)] << row.text(1);

    Statement link = database.prepare("UPDATE team_members SET attorney = (SELECT number FROM attorneys WHERE id = ?) "
                                      "WHERE matter = (SELECT number FROM matters WHERE id = ?) AND member = ?");
    QStringList notices;
    for (const auto& [member, matters] : mattersByMember) {
        const QStringList& ids = idsByName[wordsOf(member)];
        if (ids.size() == 1) {
            for (const QString& matter : matters)
                link.run(ids.first(), matter, member);
            continue;
        }
        const QString others = matters.size() > 1 ? QString(" and %1 more").arg(matters.size() - 1) : QString();
        const QString problem = ids.isEmpty() ? QString("is not among the attorneys")
                                              : QString("could be %1; give the id instead").arg(ids.join(" or "));
        notices << QString("\"%1\", on matter %2%3, %4.").arg(member, matters.first(), others, problem);
    }
    return notices;
}

} // namespace

QString describe(const FirmImport& result)
{
    QStringList read;
    for (const auto& [count, noun] : {std::pair{result.attorneys, "attorney"},
                                      {result.matters, "past matter"},
                                      {result.practices, "practice area"}})
        if (count > 0)
            read << counted(count, noun);
    return "Read " + (read.isEmpty() ? "no rows" : read.join(" and ")) + '.';
}

FirmImport importFirm(const QString& directory, const FirmFiles& files)
{
    const auto attorneys = readRecords(files.attorneys, {{"id"}, {"name", "practices", "bio"}});
    const auto matters = readRecords(files.matters, {{"id"}, {"narrative", "practices", "attorneys"}});
    const auto practices =
        readRecords(files.practices, {{"name", "practice", "id"}, {"description"}, /*keysIgnoreCase=*/true});

    Database database(directory, directorySchema(), Database::Missing::Create);
    Transaction transaction(database);
    writePractices(database, practices);
    writeRows(database, "attorney", {"name", "bio"}, attorneys);
    writeTags(database, "attorney", attorneys);
    writeRows(database, "matter", {"narrative"}, matters);
    writeTags(database, "matter", matters);
    writeTeams(database, matters);
    // A misspelt practice goes when the last tag that names it is corrected.
    database.run("DELETE FROM practices WHERE NOT listed AND number NOT IN "
                 "(SELECT practice FROM attorney_practices UNION SELECT practice FROM matter_practices)");
    const QStringList notices = linkMembers(database);
    transaction.commit();
    return {int(attorneys.size()), int(matters.size()), int(practices.size()), notices};
}

QList<Narrative> readNarratives(const QString& path)
{
    QList<Narrative> narratives;
    for (const Record& record : readRecords(path, {{"id"}, {"narrative"}})) {
        if (!record.cells.contains("narrative"))
            throw InputError(QString("%1 has no \"narrative\" column.").arg(QDir::toNativeSeparators(path)));
        narratives.append({record.key, record.cells["narrative"]});
    }
    return narratives;
}

} // namespace winnow
