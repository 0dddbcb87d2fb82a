#include "engine/intake/load_file.h"

#include "engine/intake/digest.h"
#include "engine/text/decode.h"
#include "engine/text/error.h"
#include "engine/text/table.h"
#include "engine/text/tokenizer.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace winnow {
namespace {

/// The columns that need no mapping, each with its other usual names.
const QHash<QString, QStringList> knownColumns{
    {"id", {"id", "docid", "documentid", "controlnumber", "begbates", "begdoc"}},
    {"parent", {"parentid", "parent", "begattach"}},
    {"text", {"text"}},
    {"date", {"date", "datesent", "sentdate", "sent"}},
    {"time", {"timesent", "senttime", "time"}},
    {"from", {"from", "emailfrom", "sender"}},
    {"to", {"to", "emailto"}},
    {"cc", {"cc", "emailcc"}},
    {"bcc", {"bcc", "emailbcc"}},
    {"subject", {"subject", "emailsubject"}},
    {"filename", {"filename"}},
    {"messageid", {"messageid"}},
    {"custodian", {"custodian"}},
    {"allcustodians", {"allcustodians"}},
};

QStringList knownNames()
{
    return std::accumulate(knownColumns.begin(), knownColumns.end(), QStringList());
}

/// A zone named as "America/Chicago", "PST" or "UTC-05:00"; otherwise an invalid one.
QTimeZone zoneNamed(const QString& name)
{
    if (name.contains('/'))
        return QTimeZone::isTimeZoneIdAvailable(name.toUtf8()) ? QTimeZone(name.toUtf8()) : QTimeZone();
    const QDateTime noon = readDates({"2000-01-01 12:00 " + name}, QTimeZone::utc(), DateOrder::Unknown).front();
    return noon.isValid() ? QTimeZone(noon.offsetFromUtc()) : QTimeZone();
}

/// Reads each time in the zone that its row names, if any. A day without a time stays that day in the matter's zone.
std::vector<QDateTime> datesOf(const Table& table, const QStringList& written, const QTimeZone& zone, DateOrder order)
{
    std::vector<QDateTime> dates = readDates(written, zone, order);
    const int column = table.column({"timezone"});
    QHash<QString, std::vector<QDateTime>> byZone;
    for (size_t row = 0; row < dates.size(); ++row) {
        const QString name = table.rows[row].cells.value(column);
        if (name.isEmpty() || !written[qsizetype(row)].contains(':') || dates[row].timeSpec() == Qt::OffsetFromUTC)
            continue;
        if (!byZone.contains(name)) {
            const QTimeZone named = zoneNamed(name);
            if (!named.isValid())
                throw InputError(
                    QString("The time zone “%1” in row %2 is not known. Write it as America/Chicago or UTC-06:00.")
                        .arg(name, QString::number(table.rows[row].number)));
            byZone[name] = readDates(written, named, order);
        }
        dates[row] = byZone[name][row];
    }
    return dates;
}

class Columns {
public:
    explicit Columns(const Table& table) : m_header(table.header)
    {
        for (const auto& [role, names] : knownColumns.asKeyValueRange())
            if (const int column = table.column(names); column >= 0)
                m_roles.insert(role, column);
    }

    bool has(const QString& role) const { return m_roles.contains(role); }
    QString cell(const TableRow& row, const QString& role) const { return row.cells.value(m_roles.value(role, -1)); }
    QString date(const TableRow& row) const { return (cell(row, "date") + ' ' + cell(row, "time")).trimmed(); }

    QList<Property> others(const TableRow& row) const
    {
        QList<Property> properties;
        for (int column = 0; column < m_header.size(); ++column)
            if (!row.cells[column].isEmpty() && m_roles.key(column).isEmpty())
                properties.push_back(
                    {m_header[column].isEmpty() ? QString("Column %1").arg(column + 1) : m_header[column],
                     row.cells[column]});
        return properties;
    }

    QByteArray digest(const TableRow& row) const
    {
        QByteArrayList cells;
        for (int column = 0; column < m_header.size(); ++column)
            if (!row.cells[column].isEmpty())
                cells << (columnKey(m_header[column]) + '=' + row.cells[column]).toUtf8();
        std::ranges::sort(cells);
        return digestOfAll(cells);
    }

private:
    QStringList m_header;
    QHash<QString, int> m_roles;
};

LoadFileRow readRow(const TableRow& row, const Columns& columns, const QDateTime& date)
{
    const auto cell = [&](const QString& role) { return columns.cell(row, role); };
    const bool mail = !cell("from").isEmpty() || !cell("to").isEmpty();
    LoadFileRow read{row.number,
                     {.id = cell("id"),
                      .metadata = {mail ? "email" : "text", cell("subject"), cell("from"), cell("to"), cell("cc"),
                                   cell("bcc"), cell("filename"), date, cell("messageid")},
                      .text = cell("text"),
                      .properties = columns.others(row)},
                     cell("parent"),
                     {},
                     columns.digest(row)};
    for (const QString& custodian : (cell("custodian") + ';' + cell("allcustodians")).split(';'))
        read.custodians << custodian.trimmed();
    read.custodians.removeAll(QString());
    read.custodians.removeDuplicates();
    if (!date.isValid() && !columns.date(row).isEmpty())
        read.item.properties.push_back({"Unreadable date", columns.date(row)});
    if (!Tokenizer(read.item.text).next() && !Tokenizer(read.item.metadata.subject).next())
        read.item.problems.push_back(
            {"no-text", QString("Row %1 has no words in its subject or text.").arg(row.number)});
    return read;
}

/// A parent may be named by its Bates number where the ids are something else, and the top of a family names itself.
void nameParentsById(std::vector<LoadFileRow>& rows, const Table& table)
{
    QHash<QString, QString> ids;
    if (const int bates = table.column({"begbates", "begdoc"}); bates >= 0)
        for (size_t row = 0; row < rows.size(); ++row)
            ids.insert(table.rows[row].cells[bates], rows[row].item.id);
    for (const LoadFileRow& row : rows)
        ids.insert(row.item.id, row.item.id);
    ids.remove({});
    for (LoadFileRow& row : rows)
        if (row.parentId = ids.value(row.parentId, row.parentId); row.parentId == row.item.id)
            row.parentId.clear();
}

/// Checks the ids, and moves each attachment that stands before its parent to after it.
std::vector<LoadFileRow> parentsFirst(std::vector<LoadFileRow> rows, const QString& name)
{
    QHash<QString, size_t> places;
    for (size_t place = 0; place < rows.size(); ++place) {
        const LoadFileRow& row = rows[place];
        if (row.item.id.isEmpty() || row.item.id.contains('\n'))
            throw InputError(QString("%1: row %2 has no id, or a line break in it.").arg(name).arg(row.number));
        if (places.contains(row.item.id))
            throw InputError(QString("%1: rows %2 and %3 both have the id “%4”.")
                                 .arg(name, QString::number(rows[places[row.item.id]].number),
                                      QString::number(row.number), row.item.id));
        places.insert(row.item.id, place);
    }

    std::vector<LoadFileRow> ordered;
    for (const LoadFileRow& row : rows) {
        std::vector<size_t> line; // The row and its ancestors that are not placed yet.
        for (QString id = row.item.id; places.contains(id); id = rows[line.back()].parentId)
            line.push_back(places.take(id));
        if (!line.empty() &&
            std::ranges::count(line, rows[line.back()].parentId, [&](size_t place) { return rows[place].item.id; }) > 0)
            throw InputError(QString("%1: the parents of row %2 form a circle.").arg(name).arg(row.number));
        std::transform(line.rbegin(), line.rend(), std::back_inserter(ordered), [&](size_t at) { return rows[at]; });
    }
    return ordered;
}

} // namespace

bool looksLikeLoadFile(const QString& name, const QByteArray& bytes)
{
    const QString suffix = QFileInfo(name).suffix().toLower();
    if (suffix != "csv" && suffix != "tsv")
        return false;
    // Below the first row of several cells, "text" is a value unless another known name stands beside it.
    static const QRegularExpression separator(R"([,;\t|])");
    static const QStringList known = knownNames();
    bool atTop = true;
    for (const QString& line : decodeText(bytes.left(16384)).split('\n').mid(0, 21)) {
        QStringList keys;
        std::ranges::transform(line.split(separator), std::back_inserter(keys), columnKey);
        keys.removeAll(QString());
        keys.removeDuplicates();
        if (keys.contains("text") &&
            (atTop || std::ranges::count_if(keys, [](const QString& key) { return known.contains(key); }) > 1))
            return true;
        atTop = atTop && keys.size() < 2;
    }
    return false;
}

LoadFile readLoadFile(const QString& path, const QTimeZone& zone, DateOrder order)
{
    const QString name = QFileInfo(path).fileName();
    const Table table = readTable(path, knownNames());
    const Columns columns(table);
    if (!columns.has("text"))
        throw InputError(QString("%1 has no column headed “text”.").arg(name));

    QStringList written;
    for (const TableRow& row : table.rows)
        written << columns.date(row);
    const std::vector<QDateTime> dates = datesOf(table, written, zone, order);

    LoadFile file{QFileInfo(path).canonicalFilePath()};
    QHash<QByteArray, int> repeats;
    QList<int> undated;
    for (int i = 0; const TableRow& row : table.rows) {
        if (!dates[i].isValid() && !written[i].isEmpty())
            undated << i;
        LoadFileRow& read = file.rows.emplace_back(readRow(row, columns, dates[i++]));
        if (const int repeat = repeats[read.digest]++) // Without ids, two rows can be alike; each is a document.
            read.digest = digestOfAll({read.digest, QByteArray::number(repeat)});
    }
    nameParentsById(file.rows, table);
    if (columns.has("id"))
        file.rows = parentsFirst(std::move(file.rows), name);
    if (!undated.isEmpty())
        file.notices << QString("%1: rows whose date cannot be read were imported without one (%2, such as “%3” in "
                                "row %4). The search unreadable_date:* finds them.")
                            .arg(name, QString::number(undated.size()), written[undated.first()],
                                 QString::number(table.rows[undated.first()].number));
    return file;
}

} // namespace winnow
