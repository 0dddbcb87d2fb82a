#pragma once

#include "engine/occurrence/training.h"

namespace winnow {

inline constexpr size_t mostWindowsPerDocument = 16;

/// The documents with only the occurrences worth learning from, and without those that then have none. A passage
/// counts once in each negative document but once in all the positive ones, or a law firm's footer would be the best
/// sign of privilege. Of very many occurrences, a few are kept from all through the document.
/// A reviewer's mark is always kept.
std::vector<CodedOccurrences> thinned(std::span<const CodedOccurrences> documents, const std::stop_token& stop);

/// Rows from one for up to `most` words, those with the highest counts above zero. `counts` is by word id.
WordRows rowsForCommonest(std::span<const qint64> counts, size_t most);

/// Adds a document's windows.
void addExample(Examples& examples, const CodedOccurrences& document, const WordRows& rows, int radius = windowRadius);

} // namespace winnow
