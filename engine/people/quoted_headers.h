#pragma once

#include "engine/people/quotes.h"

#include <optional>
#include <span>

namespace winnow {

/// A line of a body.
struct BodyLine {
    qsizetype begin = 0;
    QStringView whole;
    QStringView text; ///< Without the margin's marks, or space at either end.
    int depth = 0;    ///< How many ">" the margin has.
};

using BodyLines = std::span<const BodyLine>;

std::vector<BodyLine> bodyLinesOf(QStringView text);

/// The lines that a mail program wrote above a quoted message.
struct QuotedHeader {
    size_t first = 0;
    size_t end = 0;
    QuotedFields fields;
    bool isMarked = false; ///< Whether the message's lines have ">" before them, so that it ends when they do.
};

/// The header that line `at` shows to be there. It may begin earlier, but not before `floor`. `isAnnounced` says that
/// a line such as "Original Message" ends at `floor`.
std::optional<QuotedHeader> quotedHeaderAt(BodyLines lines, size_t at, size_t floor, bool isAnnounced);

/// A block of "From:", "To:" and so on, as Outlook and Lotus Notes write it.
std::optional<QuotedHeader> fieldBlockAt(BodyLines lines, size_t at, size_t floor, bool isAnnounced);
/// Lotus Notes' indented block, with the sender and the date in a column beside the recipients.
std::optional<QuotedHeader> twoColumnsAt(BodyLines lines, size_t at, size_t floor);

/// Where a date such as 04/25/2001 starts; -1 if there is none.
qsizetype numericDateIn(QStringView text);

} // namespace winnow
