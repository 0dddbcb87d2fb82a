#pragma once

#include "engine/text/table.h"

namespace winnow {

/// How many rows, empty ones aside, may hold a title or the header.
constexpr size_t headerSearchRows = 50;

struct HeaderRow {
    size_t index = 0;
    qsizetype matches = 0; ///< How many expected names it holds; 0 if there is no header.
};

/// The first of the rows near the top that hold the most of the `expected` names.
HeaderRow findHeader(const std::vector<TableRow>& rows, const QStringList& expected);

/// How many cells there are, up to the last that holds text.
qsizetype filledWidth(const QStringList& cells);

} // namespace winnow
