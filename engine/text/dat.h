#pragma once

#include "engine/text/table.h"

/// Concordance's DAT: columns separated by U+0014 and quoted with þ, with ® for a line break.
namespace winnow {

/// Stands for a line break in a cell. Reading leaves it, since in a subject or a file's name it is the real sign.
inline constexpr QChar datLineBreak = u'®';

/// As decodeText(), except that a DAT's many quotes are not taken for the letters of another alphabet.
QString decodeTable(QByteArrayView bytes);

/// Whether a line near the top has Concordance's separator, or cells in its quotes or in ^ or ~.
bool isDat(QStringView text);

/// The rows that hold any text, with trimmed cells. Throws InputError, naming `path` and the row, for an unclosed
/// quote, or for a row with fewer cells than the header that `expected` finds.
std::vector<TableRow> datRows(const QString& path, QStringView text, const QStringList& expected);

/// A file's first line: a byte-order mark, which tells other programs that it is in UTF-8, and the columns' names.
QByteArray datHeader(const QStringList& names);

/// One row, in UTF-8. No text can break out of its cell.
QByteArray datLine(const QStringList& cells);

} // namespace winnow
