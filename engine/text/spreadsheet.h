#pragma once

#include <QString>
#include <variant>
#include <vector>

namespace winnow {

using Cell = std::variant<QString, double>;

/// A table for people to open. A number that is not finite is left blank.
struct Sheet {
    QString name;
    std::vector<std::vector<Cell>> rows;
    int headerRow = 0; ///< Its index in `rows`, or -1 for none. The rows above it are titles and notes.
};

/// Saves a workbook with bold, frozen headers. Text is never taken for a formula or a number, and a name that Excel
/// forbids is adapted. Throws Error, leaving any earlier file as it was, if the file cannot be written or a sheet
/// exceeds Excel's limits: 1,048,576 rows, and 32,767 characters in a cell.
void writeXlsx(const QString& path, const std::vector<Sheet>& sheets);

/// Saves the sheets as one CSV file in UTF-8 with a byte-order mark, with a blank row between them. Text that a
/// spreadsheet would run as a formula gains a leading apostrophe. Throws Error, leaving any earlier file as it was.
void writeCsv(const QString& path, const std::vector<Sheet>& sheets);

} // namespace winnow
