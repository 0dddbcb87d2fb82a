#include "engine/text/spreadsheet.h"

#include "engine/text/error.h"
#include "engine/text/file.h"
#include "engine/text/table.h"

#include <QDir>
#include <QLocale>
#include <QRegularExpression>
#include <QTemporaryDir>
#include <algorithm>
#include <cmath>
#include <memory>
#include <xlsxwriter.h>

namespace winnow {
namespace {

constexpr qsizetype narrowestColumn = 9;
constexpr qsizetype widestColumn = 70;

QString textOf(const Cell& cell)
{
    if (const double* number = std::get_if<double>(&cell))
        return std::isfinite(*number) ? QString::number(*number, 'f', QLocale::FloatingPointShortest) : QString();
    return std::get<QString>(cell);
}

QString guarded(const Cell& cell)
{
    static const QRegularExpression formula(R"(^(\s*[-=+@]|[\t\r]))");
    const QString text = textOf(cell);
    return std::holds_alternative<QString>(cell) && text.contains(formula) ? u'\'' + text : text;
}

/// A name that Excel accepts and that is not among `taken`.
QString sheetName(QString wanted, const QStringList& taken)
{
    static const QRegularExpression forbidden(R"([\[\]:*?/\\'\x00-\x1F])");
    wanted = wanted.replace(forbidden, " ").simplified();
    if (wanted.isEmpty())
        wanted = "Sheet";
    QString name = wanted.left(LXW_SHEETNAME_MAX);
    for (int copy = 2; taken.contains(name, Qt::CaseInsensitive); ++copy)
        name = wanted.left(LXW_SHEETNAME_MAX - 5) + u' ' + QString::number(copy);
    return name;
}

[[noreturn]] void fail(const QString& path, const QString& reason)
{
    throw Error(QString("Cannot write %1: %2").arg(QDir::toNativeSeparators(path), reason));
}

lxw_error writeCell(lxw_worksheet* worksheet, size_t row, size_t column, const Cell& cell, lxw_format* format)
{
    // Text that looks like the format's own escape must be escaped itself.
    static const QRegularExpression escape("_(?=x[0-9A-Fa-f]{4}_)");
    if (row >= LXW_ROW_MAX || column >= LXW_COL_MAX)
        return LXW_ERROR_WORKSHEET_INDEX_OUT_OF_RANGE;
    if (const double* number = std::get_if<double>(&cell); number && std::isfinite(*number))
        return worksheet_write_number(worksheet, lxw_row_t(row), lxw_col_t(column), *number, format);
    const QByteArray text = textOf(cell).remove(QChar::Null).replace(escape, "_x005F_").toUtf8();
    return worksheet_write_string(worksheet, lxw_row_t(row), lxw_col_t(column), text.constData(), format);
}

void writeSheet(const QString& path, const Sheet& sheet, lxw_worksheet* worksheet, lxw_format* bold,
                lxw_format* wrapped)
{
    std::vector<qsizetype> widths;
    for (size_t row = 0; row < sheet.rows.size(); ++row) {
        const std::vector<Cell>& cells = sheet.rows[row];
        widths.resize(std::max(widths.size(), cells.size()), narrowestColumn);
        // Text that its neighbour would cut off is wrapped.
        const bool isTall = cells.size() > 1 && std::any_of(cells.begin(), cells.end() - 1, [](const Cell& cell) {
                                const QString* text = std::get_if<QString>(&cell);
                                return text && (text->size() > widestColumn || text->contains(u'\n'));
                            });
        for (size_t column = 0; column < cells.size(); ++column) {
            lxw_format* format = int(row) == sheet.headerRow ? bold : isTall ? wrapped : nullptr;
            if (const lxw_error error = writeCell(worksheet, row, column, cells[column], format))
                fail(path, QString("row %1 of \"%2\" does not fit in a workbook. %3")
                               .arg(QString::number(row + 1), sheet.name, lxw_strerror(error)));
            // A title or a note spills over its empty neighbours.
            if (cells.size() > 1 || int(row) == sheet.headerRow)
                widths[column] = std::clamp(textOf(cells[column]).size() + 2, widths[column], widestColumn);
        }
    }
    for (size_t column = 0; column < widths.size(); ++column)
        worksheet_set_column(worksheet, lxw_col_t(column), lxw_col_t(column), double(widths[column]), nullptr);
    if (sheet.headerRow >= 0)
        worksheet_freeze_panes(worksheet, lxw_row_t(sheet.headerRow + 1), 0);
}

} // namespace

void writeXlsx(const QString& path, const std::vector<Sheet>& sheets)
{
    // The library writes only to a file that it opens itself.
    const QTemporaryDir folder;
    if (!folder.isValid())
        fail(path, folder.errorString() + u'.');
    const QString draft = folder.filePath("draft.xlsx");
    std::unique_ptr<lxw_workbook, decltype(&lxw_workbook_free)> workbook(workbook_new(draft.toUtf8().constData()),
                                                                         lxw_workbook_free);
    if (!workbook)
        throw std::bad_alloc();
    lxw_format* bold = workbook_add_format(workbook.get());
    format_set_bold(bold);
    lxw_format* wrapped = workbook_add_format(workbook.get());
    format_set_text_wrap(wrapped);
    format_set_align(wrapped, LXW_ALIGN_VERTICAL_TOP);

    QStringList names;
    for (const Sheet& sheet : sheets) {
        names.append(sheetName(sheet.name, names));
        lxw_worksheet* worksheet = workbook_add_worksheet(workbook.get(), names.last().toUtf8().constData());
        if (!worksheet)
            fail(path, QString("a sheet cannot be named \"%1\".").arg(names.last()));
        writeSheet(path, sheet, worksheet, bold, wrapped);
    }
    if (const lxw_error error = workbook_close(workbook.release()))
        fail(path, lxw_strerror(error));
    saveFile(path, readFile(draft));
}

void writeCsv(const QString& path, const std::vector<Sheet>& sheets)
{
    QByteArray content = "\xEF\xBB\xBF";
    for (const Sheet& sheet : sheets) {
        if (&sheet != &sheets.front())
            content += csvLine({});
        for (const std::vector<Cell>& row : sheet.rows) {
            QStringList cells;
            std::ranges::transform(row, std::back_inserter(cells), guarded);
            content += csvLine(cells);
        }
    }
    saveFile(path, content);
}

} // namespace winnow
