#pragma once

#include "engine/text/table.h"

namespace winnow {

/// The rows of a table in CSV that hold any text, with trimmed cells. The separator is the one under which `expected`
/// finds the best header. Under a header of one name, separators are text. Throws InputError, naming `path` and the
/// row, for an unclosed quote.
std::vector<TableRow> csvTableRows(const QString& path, QStringView text, const QStringList& expected);

/// Likewise for a list, which needs no header and whose quotes may belong to its text. Quotes are removed only where
/// a program would have added them, and nothing is refused.
std::vector<TableRow> csvListRows(QStringView text, const QStringList& expected);

} // namespace winnow
