#include "engine/text/table.h"

#include "engine/text/csv.h"
#include "engine/text/dat.h"
#include "engine/text/file.h"
#include "engine/text/header_row.h"
#include "engine/text/office.h"

#include <algorithm>
#include <utility>

namespace winnow {
namespace {

std::vector<TableRow> bestSheet(const OfficeFile& file, const QStringList& expected)
{
    if (!file.isWorkbook())
        refuseFile(file.path(), "it is a Word document. Save the table as .xlsx or .csv");

    std::vector<TableRow> best;
    std::pair<qsizetype, bool> bestScore;
    QString rival;
    for (std::vector<TableRow>& rows : xlsxSheets(file)) {
        const HeaderRow header = findHeader(rows, expected);
        const bool hasData = header.matches > 0 && rows.size() > header.index + 1;
        if (const std::pair score(header.matches, hasData); score > bestScore) {
            best = std::move(rows);
            bestScore = score;
            rival.clear();
        } else if (score == bestScore && hasData) {
            rival = rows.front().sheet;
        }
    }
    if (!rival.isEmpty())
        refuseFile(file.path(), QString("the sheets \"%1\" and \"%2\" could both be the table. Put its rows on one "
                                        "sheet, and hide or remove the other")
                                    .arg(best.front().sheet, rival));
    return best;
}

std::vector<TableRow> rowsOf(const QString& path, const QStringList& expected)
{
    QByteArray content = readFile(path);
    if (OfficeFile::recognises(path, content))
        return bestSheet({path, content}, expected);
    const QString text = decodeTable(std::exchange(content, {}));
    return isDat(text) ? datRows(path, text, expected) : csvTableRows(path, text, expected);
}

void refuseRepeatedNames(const QString& path, const TableRow& header, const QStringList& expected)
{
    QStringList keys;
    for (const QString& name : header.cells) {
        const QString key = columnKey(name);
        if (keys.contains(key) && Table{expected}.column({name}) >= 0)
            refuseFile(path, QString("row %1 names the column \"%2\" twice").arg(header.number).arg(name));
        keys.append(key);
    }
}

} // namespace

int Table::column(const QStringList& names) const
{
    for (const QString& name : names) {
        const QString key = columnKey(name);
        const auto found = std::ranges::find(header, key, columnKey);
        if (!key.isEmpty() && found != header.end())
            return int(found - header.begin());
    }
    return -1;
}

QString columnKey(const QString& name)
{
    QString key = name.normalized(QString::NormalizationForm_KC).toCaseFolded();
    key.removeIf([](QChar c) { return !c.isLetterOrNumber(); });
    return key;
}

Table readTable(const QString& path, const QStringList& expected)
{
    std::vector<TableRow> rows = rowsOf(path, expected);
    const HeaderRow found = findHeader(rows, expected);
    if (found.matches == 0)
        return {};
    const TableRow header = rows[found.index];
    refuseRepeatedNames(path, header, expected);

    const qsizetype width = filledWidth(header.cells);
    rows.erase(rows.begin(), rows.begin() + qsizetype(found.index) + 1);
    // A table that was copied from a chat or a wiki ends with its code fence.
    if (!rows.empty() && rows.back().cells.join(QString()) == u"```")
        rows.pop_back();
    for (TableRow& row : rows) {
        if (const qsizetype filled = filledWidth(row.cells); filled > width)
            refuseFile(path, QString("row %1 has %2 cells, but the header in row %3 has %4. Name every column, and "
                                     "put quotes around a cell that holds the separator")
                                 .arg(row.number)
                                 .arg(filled)
                                 .arg(header.number)
                                 .arg(width));
        row.cells.resize(width);
    }
    return {header.cells.first(width), std::move(rows)};
}

} // namespace winnow
