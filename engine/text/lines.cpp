#include "engine/text/lines.h"

#include "engine/text/csv.h"
#include "engine/text/decode.h"
#include "engine/text/file.h"
#include "engine/text/header_row.h"
#include "engine/text/office.h"

namespace winnow {
namespace {

std::vector<TableRow> officeRows(const OfficeFile& file)
{
    if (file.isDocument())
        return docxRows(file);
    std::vector<TableRow> rows;
    for (const std::vector<TableRow>& sheet : xlsxSheets(file))
        rows.insert(rows.end(), sheet.begin(), sheet.end());
    return rows;
}

std::vector<TableRow> textRows(QString text)
{
    // Word's manual line break and page break, and Unicode's own line ends.
    for (const QChar lineEnd : {u'\v', u'\f', u'\x2028', u'\x2029'})
        text.replace(lineEnd, u'\n');
    std::vector<TableRow> rows;
    int number = 0;
    for (const QString& line : text.split(u'\n')) {
        ++number;
        if (const QString cell = line.trimmed(); !cell.isEmpty())
            rows.push_back({number, {cell}});
    }
    return rows;
}

} // namespace

std::vector<TableRow> readRows(const QString& path, const QStringList& expected)
{
    const QByteArray content = readFile(path);
    std::vector<TableRow> rows;
    if (OfficeFile::recognises(path, content))
        rows = officeRows({path, content});
    else if (path.endsWith(".csv", Qt::CaseInsensitive) || path.endsWith(".tsv", Qt::CaseInsensitive))
        rows = csvListRows(decodeText(content), expected);
    else
        rows = textRows(decodeText(content));
    for (TableRow& row : rows)
        row.cells.resize(filledWidth(row.cells));
    return rows;
}

} // namespace winnow
