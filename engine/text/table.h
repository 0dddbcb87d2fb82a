#pragma once

#include <QByteArray>
#include <QStringList>
#include <vector>

namespace winnow {

struct TableRow {
    int number = 0;    ///< As a spreadsheet shows it, from 1, for messages.
    QStringList cells; ///< One per column of the header.
    QString sheet;     ///< Its sheet's name, if the file is a workbook.
};

/// A table as a user saved it, without its title and empty rows.
struct Table {
    QStringList header;
    std::vector<TableRow> rows;

    /// The column headed by the first of `names` that the header holds, compared by columnKey(); or -1.
    int column(const QStringList& names) const;
};

/// A column's name without case, spaces or punctuation: "Date Sent" and "DATE_SENT" are both "datesent".
QString columnKey(const QString& name);

/// Reads a CSV or DAT (any usual separator and encoding) or XLSX file. Its header is the row near the top that best
/// matches `expected`, the column names that the caller knows. If no row holds any of them, the table is empty.
/// Cells are trimmed. Of a workbook, the visible sheet that matches best is read; two that tie are refused.
/// Throws InputError, naming the file and the row, if the file is unreadable or malformed.
Table readTable(const QString& path, const QStringList& expected);

/// One line of RFC 4180 CSV in UTF-8, for programs to read: the cells go out unchanged.
QByteArray csvLine(const QStringList& cells);

} // namespace winnow
