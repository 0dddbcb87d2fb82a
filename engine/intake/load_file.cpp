#include "engine/intake/load_file.h"

#include "engine/intake/digest.h"
#include "engine/intake/load_coding.h"
#include "engine/intake/load_dates.h"
#include "engine/intake/load_families.h"
#include "engine/intake/load_images.h"
#include "engine/intake/opticon.h"
#include "engine/text/dat.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace winnow {
namespace {

QByteArray startOf(const QString& path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.read(16384) : QByteArray();
}

/// Reads the rows of one table.
class RowReader {
public:
    RowReader(const MappedTable& mapped, bool concordance) : m_mapped(mapped), m_concordance(concordance)
    {
        QStringList kept{QString()};
        for (const LoadTarget& target : loadTargets())
            if (target.kept)
                kept << target.name;
        for (int column = 0; column < mapped.targets.size(); ++column) {
            m_keys << columnKey(mapped.table.header[column]);
            if (kept.contains(mapped.targets[column]))
                m_kept << column;
        }
    }

    LoadFileRow read(const TableRow& row, const RowDate& date) const
    {
        const auto cell = [&](const QString& target) { return m_mapped.cell(row, target); };
        const bool mail = !cell("from").isEmpty() || !cell("to").isEmpty();
        LoadFileRow read{
            .number = row.number,
            .item = {.id = cell("id"),
                     .metadata = {mail ? "email" : "text", cell("subject"), cell("from"), cell("to"), cell("cc"),
                                  cell("bcc"), cell("filename"), date.date, cell("messageid"), cell("inreplyto")},
                     .text = withLineBreaks(cell("text"))},
            .digest = digest(row),
            .textPath = cell("textpath"),
            .nativePath = cell("nativepath")};
        for (const QString& image : cell("imagepath").split(';', Qt::SkipEmptyParts))
            read.imagePaths << image.trimmed();
        for (const int column : m_kept)
            if (!row.cells[column].isEmpty())
                read.item.properties.push_back({m_mapped.heading(column), withLineBreaks(row.cells[column])});
        for (const QString& custodian : (cell("custodian") + ';' + cell("allcustodians")).split(';'))
            read.custodians << custodian.trimmed();
        read.custodians.removeAll(QString());
        read.custodians.removeDuplicates();
        if (!date.date.isValid() && !date.written.isEmpty())
            read.item.properties.push_back({"Unreadable date", date.written});
        return read;
    }

private:
    QString withLineBreaks(QString text) const { return m_concordance ? text.replace(datLineBreak, u'\n') : text; }

    QByteArray digest(const TableRow& row) const
    {
        QByteArrayList cells;
        for (int column = 0; column < m_keys.size(); ++column)
            if (!row.cells[column].isEmpty())
                cells << (m_keys[column] + '=' + row.cells[column]).toUtf8();
        std::ranges::sort(cells);
        return digestOfAll(cells);
    }

    const MappedTable& m_mapped;
    bool m_concordance;
    QStringList m_keys;
    QList<int> m_kept;
};

void readCoding(LoadFile& file, const MappedTable& mapped, const LoadOptions& options)
{
    for (CodingField field : options.fields) {
        const int column = mapped.columnOf(codingTargetPrefix + field.name);
        if (column < 0) {
            if (const int alike = mapped.table.column({field.name, field.label});
                alike >= 0 && mapped.targets[alike].isEmpty() && options.columns.isEmpty())
                file.notices << QString("The column “%1” was kept as an ordinary column. To make it coding, import "
                                        "the file again with it mapped to %2.")
                                    .arg(mapped.heading(alike), field.label);
            continue;
        }
        const QStringList values = readCodingColumn(mapped.table, column, field, options);
        for (size_t row = 0; row < file.rows.size(); ++row)
            // What becomes coding is not also kept as a column, where it would show in a blind review.
            if (const QString& value = values[qsizetype(row)]; !value.isEmpty())
                file.rows[row].coding.push_back({field.name, value});
            else if (const QString& written = mapped.table.rows[row].cells[column]; !written.isEmpty())
                file.rows[row].item.properties.push_back({mapped.heading(column), written});
        file.fields << field;
    }
}

LoadFile readRows(const QString& path, const QTimeZone& zone, DateOrder order, const LoadOptions& options)
{
    const QFileInfo info(path);
    const MappedTable mapped = readMappedTable(path, options);
    if (mapped.targets.join(QString()).isEmpty())
        throw InputError(QString("No column of %1 has a usual name, such as “id” or “text”. Say what its columns "
                                 "are: %2.")
                             .arg(info.fileName(), mapped.table.header.join(", ")));
    const std::vector<RowDate> dates = datesOfRows(mapped, zone, order);
    const RowReader reader(mapped, info.suffix().toLower() == "dat" || isDat(decodeTable(startOf(path))));

    LoadFile file{.path = info.canonicalFilePath(), .folders = {options.folder, info.absolutePath()}};
    QHash<QByteArray, int> repeats;
    QList<size_t> undated;
    for (size_t row = 0; row < dates.size(); ++row) {
        if (!dates[row].date.isValid() && !dates[row].written.isEmpty())
            undated << row;
        LoadFileRow& read = file.rows.emplace_back(reader.read(mapped.table.rows[row], dates[row]));
        if (const int repeat = repeats[read.digest]++) // Without ids, two rows can be alike; each is a document.
            read.digest = digestOfAll({read.digest, QByteArray::number(repeat)});
    }
    if (!undated.isEmpty())
        file.notices << QString("%1: rows whose date cannot be read were imported without one (%2, such as “%3” in "
                                "row %4). The search unreadable_date:* finds them.")
                            .arg(info.fileName(), QString::number(undated.size()), dates[undated.first()].written,
                                 QString::number(file.rows[undated.first()].number));
    readCoding(file, mapped, options);
    findParents(file.rows, mapped);
    if (mapped.columnOf("id") >= 0)
        file.rows = parentsFirst(std::move(file.rows), info.fileName());
    file.batesColumn = mapped.columnOf("bates") < 0 ? QString() : mapped.heading(mapped.columnOf("bates"));
    return file;
}

bool isOpticonFile(const QString& name, const QByteArray& start)
{
    return QFileInfo(name).suffix().toLower() == "opt" && isOpticon(decodeTable(start.left(16384)));
}

} // namespace

bool looksLikeLoadFile(const QString& name, const QByteArray& bytes)
{
    const QString suffix = QFileInfo(name).suffix().toLower();
    const QByteArray start = bytes.left(16384);
    const bool dat = suffix == "dat";
    const bool csv = suffix == "csv" || suffix == "tsv";
    if (!dat && !csv && (suffix != "txt" || !start.contains('\x14')))
        return isOpticonFile(name, start);
    const QString text = decodeTable(start);
    const auto isBinary = [](QChar c) { return c < u'\t'; };
    if (std::ranges::any_of(QStringView(text).left(200), isBinary))
        return false;
    if (isDat(text) || (!dat && !csv))
        return isDat(text);

    // Below the first row of several cells, "text" is a value unless another known name stands beside it.
    static const QRegularExpression separator(R"([,;\t|])");
    bool atTop = true;
    for (const QString& line : text.split('\n').mid(0, 21)) {
        QStringList keys;
        std::ranges::transform(line.split(separator), std::back_inserter(keys), columnKey);
        keys.removeAll(QString());
        keys.removeDuplicates();
        const bool hasIds = dat && keys.size() > 1 && Table{keys}.column(loadTargets().first().headings) >= 0;
        if (hasIds || isLoadFileHeader(keys, atTop))
            return true;
        atTop = atTop && keys.size() < 2;
    }
    return false;
}

QStringList takeLoadFiles(QStringList& paths, const LoadOptions& options)
{
    QStringList taken;
    for (const QString& path : std::exchange(paths, {})) {
        const bool load = QFileInfo(path).isFile() && (options.everyFile || looksLikeLoadFile(path, startOf(path)));
        (load ? taken : paths) << path;
    }
    return taken;
}

std::vector<LoadFile> readLoadFiles(const QStringList& paths, const QTimeZone& zone, DateOrder order,
                                    const LoadOptions& options)
{
    if (!options.folder.isEmpty() && !QFileInfo(options.folder).isDir())
        throw InputError(QString("There is no folder %1.").arg(options.folder));
    std::vector<LoadFile> files;
    QStringList opticons;
    LoadOptions grown = options; // So that two files give a new choice one name.
    for (const QString& path : paths) {
        if (isOpticonFile(path, startOf(path))) {
            opticons << path;
            continue;
        }
        for (const CodingField& field : files.emplace_back(readRows(path, zone, order, grown)).fields)
            *std::ranges::find(grown.fields, field.name, &CodingField::name) = field;
    }
    addPageImages(files, opticons, options.folder);
    // Rows that bring ids go first, so that none finds its id assigned to a row that had none.
    std::ranges::stable_partition(
        files, [](const LoadFile& file) { return !file.rows.empty() && !file.rows.front().item.id.isEmpty(); });
    return files;
}

} // namespace winnow
