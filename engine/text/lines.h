#pragma once

#include "engine/text/table.h"

namespace winnow {

/// Reads a list, such as one of search terms, as rows of trimmed cells. Blank rows and trailing empty cells are left
/// out, so rows differ in length; titles and headers stay in.
///
/// - XLSX: the rows of every visible sheet.
/// - DOCX: a row per paragraph, manual line break or table row, with tracked changes accepted. The paragraphs of a
///   cell are joined by "\n". Rows are numbered from the top, blank ones included.
/// - A name that ends in .csv or .tsv: `expected`, the names that a header might hold, helps to pick the separator.
///   Quotes that a program added are removed, and those that a person typed stay.
/// - Any other file: one cell per line, as typed.
///
/// Throws InputError, naming the file, if it is unreadable.
std::vector<TableRow> readRows(const QString& path, const QStringList& expected);

} // namespace winnow
