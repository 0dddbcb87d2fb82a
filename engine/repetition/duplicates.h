#pragma once

#include "engine/index/token.h"

namespace winnow {

/// Pairs of places in `documents` whose bodies share about three quarters of their three-word runs, or more. Not every
/// such pair is listed, but enough of them to link each set of duplicates.
std::vector<std::pair<size_t, size_t>> nearDuplicates(std::span<const Tokens> documents);

} // namespace winnow
