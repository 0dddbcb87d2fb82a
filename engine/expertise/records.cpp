#include "engine/expertise/records.h"

#include "engine/expertise/json_table.h"
#include "engine/text/error.h"
#include "engine/text/yes_no.h"

#include <QDir>
#include <array>

namespace winnow {
namespace {

/// Each target, then the other headings that mean it, likeliest first. The first target identifies a row.
const QList<QStringList>& headingsOf(FirmTableKind kind)
{
    static const auto split = [](const QStringList& lines) {
        QList<QStringList> targets;
        for (const QString& line : lines)
            targets << line.split(',');
        return targets;
    };
    static const QString practices = "practices,practice,practice areas,practice area,areas of practice,tags,"
                                     "practice groups,practice group";
    static const QString office = "office,offices,location,city";
    static const QString industry = "industry,industries,sector,sectors";
    static const QList<QStringList> all[] = {
        split({"id,attorney id,lawyer id,employee id,timekeeper id,timekeeper number,employee number",
               "name,full name,attorney name,attorney,lawyer", "name and id", "first name,given name",
               "last name,surname,family name", "position,title,job title,role", "email,email address", practices,
               "bio,biography,profile,overview", office, industry, "languages,language,languages spoken",
               "departed,former,alumni,inactive,status", "active,current"}),
        split({"id,matter id,matter number,matter no", "title,matter name,matter title,name", "title and id",
               "narrative,description,matter description,summary", "attorneys,team,lawyers,team members", practices,
               "client,client name", office, industry, "publishable,public", "confidential"}),
        split({"name,practice,practice area,practice name,id", "description,summary",
               "group,parent,practice group,department"})};
    return all[int(kind)];
}

const QStringList departedWords{"departed", "former",   "alumni",     "alumnus",  "alumna",
                                "left",     "inactive", "terminated", "resigned", "retired"};

/// Whether a cell under `target` makes an attorney departed or a matter publishable. A blank does neither.
std::optional<bool> markIn(const QString& cell, const QString& target)
{
    const QString word = cell.toLower();
    const bool isOpposite = target == "active" || target == "confidential";
    if (const std::optional<bool> answer = yesOrNo(cell))
        return *answer != isOpposite;
    const bool isAttorney = target == "departed" || target == "active";
    if ((isAttorney ? departedWords : QStringList{"publishable", "public"}).contains(word))
        return true;
    if ((isAttorney ? QStringList{"", "active", "current", "on leave"} : QStringList{"", "confidential"})
            .contains(word))
        return false;
    return std::nullopt;
}

QStringList guessMapping(FirmTableKind kind, const Table& table)
{
    QStringList mapping(table.header.size());
    for (const QStringList& headings : headingsOf(kind))
        if (const int column = table.column(headings); column >= 0)
            mapping[column] = headings.first();
    // "Status" can as well mean partner or associate.
    if (const int status = table.column({"status"});
        status >= 0 && std::ranges::none_of(table.rows, [&](const auto& row) {
            return !row.cells[status].isEmpty() && markIn(row.cells[status], "departed");
        }))
        mapping[status].clear();
    return mapping;
}

/// Puts a row's cells in the form that FirmRecord describes. `place` starts a message about the row.
void settle(QHash<QString, QString>& cells, const QString& place)
{
    for (const QString name : {"name", "title"})
        if (cells.contains(name + " and id"))
            cells[name] = cells.value(name + " and id");
    if (!cells.contains("name") && cells.contains("first name") && cells.contains("last name"))
        cells["name"] = (cells.value("first name") + ' ' + cells.value("last name")).simplified();

    if (cells.contains("name"))
        cells["name"] = cells.value("name").simplified();

    QHash<QString, bool> marks;
    for (const QString target : {"departed", "active", "publishable", "confidential"}) {
        if (!cells.contains(target))
            continue;
        const QString cell = cells.take(target);
        const auto mark = markIn(cell, target);
        if (!mark)
            throw InputError(place + QString("\"%1\" under %2 is neither yes nor no.").arg(cell, target));
        // Where two columns disagree, the more careful reading stands.
        if (target == "departed" || target == "active") {
            marks["departed"] |= *mark;
        } else if (!cell.isEmpty() || !marks.contains("publishable")) {
            marks["publishable"] = marks.value("publishable", true) && *mark;
            marks["confidential"] |= !cell.isEmpty() && !*mark;
        }
    }
    for (const auto& [name, mark] : marks.asKeyValueRange())
        cells[name] = QString::number(mark);
}

} // namespace

QString nameOf(FirmTableKind kind)
{
    return QStringList{"attorneys", "matters", "practices"}[int(kind)];
}

QStringList targetsOf(FirmTableKind kind)
{
    QStringList targets;
    for (const QStringList& headings : headingsOf(kind))
        targets << headings.first();
    return targets;
}

QString targetOfHeading(FirmTableKind kind, const QString& heading)
{
    static const auto targets = [] {
        std::array<QHash<QString, QString>, 3> all;
        for (size_t each = 0; each < all.size(); ++each)
            for (const QStringList& headings : headingsOf(FirmTableKind(each)))
                for (const QString& name : headings)
                    all[each][columnKey(name)] = headings.first();
        return all;
    }();
    return targets[size_t(kind)].value(columnKey(heading));
}

FirmTable readFirmTable(FirmTableKind kind, const QString& path, const QStringList& moreHeadings)
{
    QStringList expected = moreHeadings;
    for (const QStringList& headings : headingsOf(kind))
        expected += headings;
    Table table = isJsonFile(path) ? readJsonTable(path, nameOf(kind)) : readTable(path, expected);
    const QStringList mapping = guessMapping(kind, table);
    return {kind, path, std::move(table), mapping};
}

void mapColumn(FirmTable& file, const QString& heading, const QString& target)
{
    const int column = file.table.column({heading});
    if (column < 0)
        throw InputError(QString("%1 has no \"%2\" column.").arg(QDir::toNativeSeparators(file.path), heading));
    if (!target.isEmpty() && !targetsOf(file.kind).contains(target))
        throw InputError(QString("A column of %1 cannot be imported as \"%2\". The choices are: %3.")
                             .arg(nameOf(file.kind), target, targetsOf(file.kind).join(", ")));
    std::ranges::replace(file.mapping, target, QString());
    file.mapping[column] = target;
}

QList<FirmRecord> recordsOf(const FirmTable& file)
{
    const QString shown = QDir::toNativeSeparators(file.path);
    const QString keyName = targetsOf(file.kind).first();
    const QStringList standIn = targetsOf(file.kind).filter(" and id");
    qsizetype keyColumn = file.mapping.indexOf(keyName);
    if (keyColumn < 0 && !standIn.isEmpty())
        keyColumn = file.mapping.indexOf(standIn.first());
    if (keyColumn < 0)
        throw InputError(QString("%1 has no \"%2\" column.").arg(shown, keyName) +
                         (standIn.isEmpty() ? "" : " Add one, or import a column as \"" + standIn.first() + "\"."));

    QList<FirmRecord> records;
    QHash<QString, int> rowOfKey;
    for (const TableRow& row : file.table.rows) {
        const QString place = QString("%1, row %2: ").arg(shown, QString::number(row.number));
        FirmRecord record{row.cells[keyColumn].simplified()};
        if (record.key.isEmpty())
            throw InputError(place + QString("the %1 is blank.").arg(keyName));
        int& first = rowOfKey[file.mapping[keyColumn] == "id" ? record.key : foldedName(record.key)];
        if (first > 0)
            throw InputError(
                place +
                QString("the %1 \"%2\" is already on row %3.").arg(keyName, record.key, QString::number(first)));
        first = row.number;
        for (qsizetype column = 0; column < file.mapping.size(); ++column)
            if (!file.mapping[column].isEmpty() && (file.blanksClear || !row.cells[column].isEmpty()))
                record.cells.insert(file.mapping[column], row.cells[column].trimmed());
        settle(record.cells, place);
        records << std::move(record);
    }
    return records;
}

QStringList itemsOf(const QString& cell)
{
    QStringList items;
    for (const QString& part : QString(cell).replace('\n', ';').replace('|', ';').split(';'))
        if (const QString item = part.simplified(); !item.isEmpty())
            items << item;
    return items;
}

QString foldedName(const QString& name)
{
    return name.simplified().normalized(QString::NormalizationForm_KC).toCaseFolded();
}

} // namespace winnow
