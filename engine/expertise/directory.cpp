#include "engine/expertise/directory.h"

#include "engine/expertise/records.h"
#include "engine/expertise/schema.h"
#include "engine/expertise/starter.h"
#include "engine/text/error.h"

#include <QDateTime>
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

void correct(FirmEntry& entry, const QString& practice, std::optional<bool> verdict)
{
    if (practice.isEmpty())
        entry.correctedMark = verdict;
    else if (verdict)
        entry.verdicts[practice] = *verdict;
    else
        entry.verdicts.remove(practice);
}

/// The entries of one kind, by their numbers in the directory. `mark` is the column of their mark.
QHash<int, FirmEntry> readEntries(const Database& database, EntryKind kind, const QString& mark, Firm& firm)
{
    const auto tags = readLists(
        database, QString("SELECT %1, name FROM %1_practices JOIN practices ON number = practice ORDER BY position")
                      .arg(nameOf(kind)));
    QHash<int, FirmEntry> entries;
    for (Statement row =
             database.run(QString("SELECT number, id, office, industry, %1 FROM %2s").arg(mark, nameOf(kind)));
         row.next();)
        entries[row.number(0)] = {row.text(1), itemsOf(row.text(2)), itemsOf(row.text(3)), tags[row.number(0)],
                                  {},          row.number(4) != 0};

    QHash<QString, QString> spellings;
    for (const Practice& practice : firm.practices)
        spellings[foldedName(practice.name)] = practice.name;
    QStringList unlisted;
    for (Statement row = database.run("SELECT entry, practice, verdict FROM corrections WHERE kind = ? ORDER BY number",
                                      nameOf(kind));
         row.next();) {
        QString& practice = spellings[foldedName(row.text(1))];
        if (practice.isEmpty() && !row.text(1).isEmpty())
            unlisted << (practice = row.text(1));
        correct(entries[row.number(0)], practice, row.maybe<bool>(2));
    }
    // A practice stays for as long as an accepted tag names it, even if the firm's files no longer do.
    for (const QString& name : unlisted)
        if (std::ranges::any_of(entries, [&](const FirmEntry& entry) { return entry.verdicts.value(name); }))
            firm.practices.append({name});
    return entries;
}

} // namespace

QString nameOf(EntryKind kind)
{
    return kind == EntryKind::Attorney ? "attorney" : "matter";
}

QStringList FirmEntry::practices() const
{
    if (verdicts.isEmpty())
        return importedPractices;
    QStringList recorded = importedPractices + verdicts.keys(true);
    recorded.removeDuplicates();
    recorded.removeIf([this](const QString& name) { return !verdicts.value(name, true); });
    return recorded;
}

QString PastMatter::shownTitle() const
{
    constexpr qsizetype longest = 110;
    if (!title.isEmpty())
        return title.simplified();
    const QString start = narrative.left(2 * longest).simplified();
    if (start.size() <= longest)
        return start.isEmpty() ? id : start;
    return start.left(std::max(longest / 2, start.lastIndexOf(' ', longest))) + "…";
}

const FirmEntry& Firm::entry(int entry) const
{
    if (kindOf(entry) == EntryKind::Attorney)
        return attorneys[entry];
    return matterAt(entry);
}

QString Firm::shownNameOf(int entry) const
{
    return kindOf(entry) == EntryKind::Attorney ? attorneys[entry].shownName() : matterAt(entry).shownTitle();
}

QString Firm::textOf(int entry) const
{
    if (kindOf(entry) == EntryKind::Attorney)
        return attorneys[entry].bio;
    const PastMatter& matter = matterAt(entry);
    return matter.title.isEmpty() ? matter.narrative : matter.title + "\n\n" + matter.narrative;
}

std::optional<int> Firm::find(EntryKind kind, const QString& id) const
{
    for (int number = 0; number < entryCount(); ++number)
        if (kindOf(number) == kind && entry(number).id == id)
            return number;
    return std::nullopt;
}

int Firm::entryWithId(EntryKind kind, const QString& id) const
{
    if (const auto number = find(kind, id))
        return *number;
    throw InputError(QString("No %1 in the directory has the id “%2”.").arg(nameOf(kind), id));
}

int Firm::practiceNamed(const QString& name) const
{
    for (int number = 0; number < practices.size(); ++number)
        if (foldedName(practices[number].name) == foldedName(name))
            return number;
    throw InputError(QString("The directory has no practice area named “%1”.").arg(name));
}

Firm readDirectory(const QString& path)
{
    const Database database(path, directorySchema());
    database.run("BEGIN"); // One snapshot, even while another process imports. Closing the connection ends it.
    Firm firm;
    for (Statement row = database.run("SELECT own.name, own.description, above.name FROM practices own "
                                      "LEFT JOIN practices above ON above.number = own.parent ORDER BY own.number");
         row.next();)
        firm.practices.append({row.text(0), row.text(1), row.text(2)});
    firm.usesStarterList = firm.practices.isEmpty();
    if (firm.usesStarterList)
        firm.practices = starterPractices();
    const auto learner = database.run("SELECT value FROM settings WHERE name = 'learner'").single<QString>();
    firm.learner = PracticeLearner(std::max<qsizetype>(0, practiceLearnerNames.indexOf(learner.value_or(QString()))));

    auto entries = readEntries(database, EntryKind::Attorney, "departed", firm);
    for (Statement row =
             database.run("SELECT number, name, title, email, bio, languages FROM attorneys ORDER BY number");
         row.next();)
        firm.attorneys.append({entries.take(row.number(0)), row.text(1), row.text(2), row.text(3), row.text(4),
                               itemsOf(row.text(5).replace(',', ';'))});

    entries = readEntries(database, EntryKind::Matter, "publishable", firm);
    const auto teams = readLists(
        database, "SELECT matter, id FROM team_members JOIN attorneys ON number = attorney ORDER BY position");
    for (Statement row = database.run("SELECT number, title, narrative, client FROM matters ORDER BY number");
         row.next();)
        firm.matters.append({entries.take(row.number(0)), row.text(1), row.text(2), row.text(3), teams[row.number(0)]});
    return firm;
}

void logCorrection(const Database& directory, const FirmCorrection& correction, const QString& author)
{
    const QString kind = nameOf(correction.kind);
    const auto entry =
        directory.run(QString("SELECT number FROM %1s WHERE id = ?").arg(kind), correction.id).single<int>();
    if (!entry)
        throw InputError(QString("No %1 in the directory has the id “%2”.").arg(kind, correction.id));
    directory.run("INSERT INTO corrections (kind, entry, practice, verdict, author, time) VALUES (?, ?, ?, ?, ?, ?)",
                  kind, *entry, correction.practice, correction.verdict, author,
                  QDateTime::currentDateTimeUtc().toString(Qt::ISODate));
}

void applyCorrection(Firm& firm, const FirmCorrection& correction)
{
    const int number = firm.entryWithId(correction.kind, correction.id);
    if (correction.kind == EntryKind::Attorney)
        correct(firm.attorneys[number], correction.practice, correction.verdict);
    else
        correct(firm.matters[number - firm.attorneys.size()], correction.practice, correction.verdict);
}

void setPracticeLearner(const Database& directory, PracticeLearner learner)
{
    directory.run("INSERT INTO settings VALUES ('learner', ?) ON CONFLICT (name) DO UPDATE SET value = excluded.value",
                  practiceLearnerNames[int(learner)]);
}

} // namespace winnow
