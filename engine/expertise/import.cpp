#include "engine/expertise/import.h"

#include "engine/expertise/marks.h"
#include "engine/expertise/names.h"
#include "engine/expertise/schema.h"
#include "engine/text/error.h"
#include "engine/text/wording.h"

#include <QDir>
#include <QSet>
#include <map>

namespace winnow {
namespace {

using Records = QList<FirmRecord>;

void writePractices(const Database& database, const Records& records)
{
    Statement add = database.prepare("INSERT INTO practices (folded_name, name, listed) VALUES (?, ?, 1) "
                                     "ON CONFLICT (folded_name) DO UPDATE SET name = excluded.name, listed = 1");
    Statement addGroup =
        database.prepare("INSERT INTO practices (folded_name, name) VALUES (?, ?) ON CONFLICT DO NOTHING");
    Statement describe = database.prepare("UPDATE practices SET description = ? WHERE folded_name = ?");
    Statement place = database.prepare("UPDATE practices SET parent = (SELECT number FROM practices above "
                                       "WHERE above.folded_name = ? AND above.number <> practices.number) "
                                       "WHERE folded_name = ?");
    for (const auto& [name, cells] : records) {
        if (const QString group = cells["group"].simplified(); !group.isEmpty())
            addGroup.run(foldedName(group), group);
        add.run(foldedName(name), name);
        if (cells.contains("description"))
            describe.run(cells["description"], foldedName(name));
        if (cells.contains("group"))
            place.run(foldedName(cells["group"]), foldedName(name));
    }
    if (Statement deep = database.run("SELECT low.name, middle.name, high.name FROM practices low "
                                      "JOIN practices middle ON middle.number = low.parent "
                                      "JOIN practices high ON high.number = middle.parent");
        deep.next())
        throw InputError(QString("Practice areas have two levels, but \"%1\" is under \"%2\", which is under \"%3\".")
                             .arg(deep.text(0), deep.text(1), deep.text(2)));
}

QList<Attorney> rosterOf(const Database& database)
{
    QList<Attorney> attorneys;
    for (Statement row = database.run("SELECT id, name, email FROM attorneys ORDER BY number"); row.next();)
        attorneys.append({{row.text(0)}, row.text(1), {}, row.text(2)});
    return attorneys;
}

QString idsOf(const std::vector<int>& candidates, const QList<Attorney>& roster)
{
    QStringList ids;
    for (const int attorney : candidates)
        ids << roster[attorney].id;
    return ids.join(" or ");
}

/// Gives a row that has only a name the id of the attorney who already has that name.
void identify(const Database& database, Records& attorneys, QStringList& notices)
{
    const QList<Attorney> roster = rosterOf(database);
    const AttorneyNames names(roster);
    QSet<QString> taken;
    Records identified;
    for (FirmRecord& record : attorneys) {
        const std::vector<int> candidates = names.candidatesFor(record.key);
        if (candidates.size() == 1)
            record.key = roster[candidates[0]].id;
        if (candidates.size() > 1)
            notices << QString("\"%1\" could be %2, and was left out.").arg(record.key, idsOf(candidates, roster));
        else if (taken.contains(record.key))
            notices
                << QString("\"%1\" is a second row for %2, and was left out.").arg(record.cells["name"], record.key);
        else
            identified << record;
        taken << record.key;
    }
    attorneys = identified;
}

/// Adds or updates the rows of one kind.
void writeEntries(const Database& database, EntryKind kind, const Records& records)
{
    const bool isAttorney = kind == EntryKind::Attorney;
    const QString table = nameOf(kind) + 's';
    Statement add = database.prepare(QString("INSERT INTO %1 (id) VALUES (?) ON CONFLICT DO NOTHING").arg(table));
    for (const FirmRecord& record : records)
        add.run(record.key);

    const QStringList own = isAttorney ? QStringList{"name", "position", "email", "bio", "languages", "departed"}
                                       : QStringList{"title", "narrative", "client", "publishable", "confidential"};
    for (const QString& target : own + QStringList{"office", "industry"}) {
        Statement set = database.prepare(
            QString("UPDATE %1 SET %2 = ? WHERE id = ?").arg(table, target == "position" ? "title" : target));
        for (const auto& [id, cells] : records)
            if (cells.contains(target))
                set.run(cells[target], id);
    }
}

/// The practices of a cell. A comma can belong to a name, so it separates only names that are known already.
QStringList practicesIn(const QString& cell, const QSet<QString>& known)
{
    const auto isKnown = [&](const QString& name) { return known.contains(foldedName(name)); };
    QStringList practices;
    for (const QString& item : itemsOf(cell)) {
        const QStringList parts = itemsOf(QString(item).replace(',', ';'));
        practices += !isKnown(item) && std::ranges::all_of(parts, isKnown) ? parts : QStringList{item};
    }
    return practices;
}

/// Replaces the imported practices of each attorney or matter.
void writeTags(const Database& database, const QString& kind, const Records& records)
{
    QSet<QString> known;
    for (Statement row = database.run("SELECT folded_name FROM practices"); row.next();)
        known << row.text(0);
    for (const FirmRecord& record : records)
        for (const QString& item : itemsOf(record.cells["practices"]))
            if (!item.contains(','))
                known << foldedName(item);

    Statement find = database.prepare(QString("SELECT number FROM %1s WHERE id = ?").arg(kind));
    Statement clear = database.prepare(QString("DELETE FROM %1_practices WHERE %1 = ?").arg(kind));
    Statement add = database.prepare("INSERT INTO practices (folded_name, name) VALUES (?, ?) ON CONFLICT DO NOTHING");
    Statement tag = database.prepare(QString("INSERT INTO %1_practices (%1, practice, position) SELECT ?, number, ? "
                                             "FROM practices WHERE folded_name = ? ON CONFLICT DO NOTHING")
                                         .arg(kind));
    for (const FirmRecord& record : records) {
        if (!record.cells.contains("practices"))
            continue;
        const auto number = find.run(record.key).single<int>();
        clear.run(number);
        for (int position = 0; const QString& practice : practicesIn(record.cells["practices"], known)) {
            add.run(foldedName(practice), practice);
            tag.run(number, position++, foldedName(practice));
        }
    }
}

/// Replaces each matter's team with members who are not yet linked.
void writeTeams(const Database& database, const Records& matters)
{
    Statement find = database.prepare("SELECT number FROM matters WHERE id = ?");
    Statement clear = database.prepare("DELETE FROM team_members WHERE matter = ?");
    Statement add =
        database.prepare("INSERT INTO team_members (matter, member, position) VALUES (?, ?, ?) ON CONFLICT DO NOTHING");
    for (const FirmRecord& matter : matters) {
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
    const QList<Attorney> roster = rosterOf(database);
    const AttorneyNames names(roster);
    std::map<QString, QStringList> mattersByMember;
    for (Statement row = database.run("SELECT member, id FROM team_members JOIN matters ON number = matter "
                                      "WHERE attorney IS NULL ORDER BY number");
         row.next();)
        mattersByMember[row.text(0)] << row.text(1);

    Statement link = database.prepare("UPDATE team_members SET attorney = (SELECT number FROM attorneys WHERE id = ?) "
                                      "WHERE matter = (SELECT number FROM matters WHERE id = ?) AND member = ?");
    QStringList notices;
    for (const auto& [member, matters] : mattersByMember) {
        const std::vector<int> candidates = names.candidatesFor(member);
        if (candidates.size() == 1) {
            for (const QString& matter : matters)
                link.run(roster[candidates[0]].id, matter, member);
            continue;
        }
        const QString others = matters.size() > 1 ? QString(" and %1 more").arg(matters.size() - 1) : QString();
        const QString problem = candidates.empty()
                                    ? QString("is not among the attorneys")
                                    : QString("could be %1; give the id instead").arg(idsOf(candidates, roster));
        notices << QString("\"%1\", on matter %2%3, %4.").arg(member, matters.first(), others, problem);
    }
    return notices;
}

QStringList noticesAbout(const FirmTable& file)
{
    QStringList leftOut;
    for (qsizetype column = 0; column < file.mapping.size(); ++column)
        if (file.mapping[column].isEmpty() && !file.table.header[column].isEmpty())
            leftOut << '"' + file.table.header[column] + '"';
    if (leftOut.isEmpty())
        return file.notices;
    return file.notices +
           QStringList{QString("Columns left out of the %1: %2.").arg(nameOf(file.kind), leftOut.join(", "))};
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

FirmImport importFirm(const QString& directory, const QList<FirmTable>& files)
{
    FirmImport result;
    // Practices come first, so that tags take their spelling.
    std::vector<std::pair<const FirmTable*, Records>> read;
    for (const FirmTableKind kind : {FirmTableKind::Practices, FirmTableKind::Attorneys, FirmTableKind::Matters})
        for (const FirmTable& file : files)
            if (file.kind == kind)
                read.emplace_back(&file, recordsOf(file));

    Database database(directory, directorySchema(), Database::Missing::Create);
    Transaction transaction(database);
    for (auto& [file, records] : read) {
        result.notices += noticesAbout(*file);
        if (file->kind == FirmTableKind::Practices) {
            writePractices(database, records);
            result.practices += int(records.size());
            continue;
        }
        const EntryKind kind = file->kind == FirmTableKind::Attorneys ? EntryKind::Attorney : EntryKind::Matter;
        if (kind == EntryKind::Attorney && !file->mapping.contains("id"))
            identify(database, records, result.notices);
        result.notices += reconcileMarks(database, kind, records);
        writeEntries(database, kind, records);
        writeTags(database, nameOf(kind), records);
        writeTeams(database, records);
        (kind == EntryKind::Attorney ? result.attorneys : result.matters) += int(records.size());
    }
    // A misspelt practice goes when the last tag that names it is corrected.
    database.run(
        "DELETE FROM practices WHERE listed = 0 AND number NOT IN (SELECT practice FROM attorney_practices "
        "UNION SELECT practice FROM matter_practices UNION SELECT parent FROM practices WHERE parent IS NOT NULL)");
    result.notices += linkMembers(database);
    transaction.commit();
    return result;
}

QList<Narrative> readNarratives(const QString& path)
{
    FirmTable file = readFirmTable(FirmTableKind::Matters, path);
    for (QString& target : file.mapping)
        if (!QStringList{"id", "title", "narrative"}.contains(target))
            target.clear();
    QList<Narrative> narratives;
    for (const auto& [id, cells] : recordsOf(file)) {
        if (!cells.contains("narrative"))
            throw InputError(QString("%1 has no \"narrative\" column.").arg(QDir::toNativeSeparators(path)));
        narratives.append({id, (cells["title"] + "\n\n" + cells["narrative"]).trimmed()});
    }
    return narratives;
}

} // namespace winnow
