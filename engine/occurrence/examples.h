#pragma once

#include "engine/occurrence/training.h"

namespace winnow {

/// The documents with only the occurrences worth learning from, and without those that then have none. A passage
/// counts once in each negative document but once in all the positive ones, or a law firm's footer would be the best
/// sign of privilege. Of very many occurrences, a few are kept from all through the document.
std::vector<CodedOccurrences> thinned(std::span<const CodedOccurrences> documents, const std::stop_token& stop);

/// The words that the network will know: those in the windows of the most documents, up to 20,000.
std::vector<WordId> commonWords(std::span<const CodedOccurrences> documents);

/// The documents' windows, with `words` numbered from one and every other word blank.
Examples examplesOf(std::span<const CodedOccurrences> documents, std::span<const WordId> words);

} // namespace winnow
