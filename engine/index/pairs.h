#pragma once

#include "engine/index/token.h"

namespace winnow {

/// A Bloom filter of the pairs of words that stand together in one document, at a byte for each word. Most documents
/// that have a phrase's words do not have the phrase, and this tells so without reading them.
using PairFilter = std::span<const std::uint64_t>;

std::vector<std::uint64_t> pairFilterOf(Tokens tokens);

/// False only if `second` never follows `first` in the document.
bool mayHoldPair(PairFilter filter, WordId first, WordId second);

} // namespace winnow
