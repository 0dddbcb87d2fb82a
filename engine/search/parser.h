#pragma once

#include "engine/search/query.h"

namespace winnow {

/// Parentheses may be nested this deep, and so may operators.
inline constexpr int queryDepthLimit = 100;
/// A query may have this many characters.
inline constexpr int queryLengthLimit = 200'000;

/// Reads a query in the search language. Throws QueryError, and never guesses at what a faulty one means.
Query parseQuery(const QString& text, const QList<SearchField>& fields = textFields());

} // namespace winnow
