#pragma once

#include "engine/occurrence/training.h"

namespace winnow {

/// The documents that have occurrences, each with only those worth learning from: one for each distinct window, and
/// of very many, a few from all through the document.
std::vector<CodedOccurrences> thinned(std::span<const CodedOccurrences> documents, const std::stop_token& stop);

/// The words that the network will know: those in the windows of the most documents, up to 20,000.
std::vector<WordId> commonWords(std::span<const CodedOccurrences> documents);

/// The documents' windows, with `words` numbered from one and every other word blank.
Examples examplesOf(std::span<const CodedOccurrences> documents, std::span<const WordId> words);

} // namespace winnow
