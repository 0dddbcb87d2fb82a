#pragma once

#include <QByteArray>
#include <QSet>

namespace winnow {

/// Whether a line is nothing but its end.
bool isBlankLine(QByteArrayView line);

/// What stands before a file's first blank line, read as mail headers.
struct HeaderBlock {
    QSet<QByteArray> names; ///< In lower case; empty unless the file starts with a header.
    QByteArray headers;     ///< The lines that are headers.
    QByteArray strays;      ///< The lines that are, or may be, text that a mail parser would drop.
    QByteArrayView rest;    ///< From the blank line on.
};

/// Passes over what mail programs put in front of a message: a byte-order mark, blank lines, or a "From " line.
HeaderBlock readHeaderBlock(QByteArrayView bytes);

/// Whether this is a message rather than, say, a memo that opens with "To:" and "From:".
bool looksLikeEmail(const HeaderBlock& block);

} // namespace winnow
