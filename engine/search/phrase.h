#pragma once

#include "engine/index/token.h"

#include <optional>

namespace winnow {

/// Whether the words stand together in one field: `field`, if it is given. A phrase with no wildcard is the commonest
/// search, and this finds one several times faster than a Scan, which gathers every position first.
bool holdsPhrase(Tokens tokens, std::span<const WordId> words, std::optional<Field> field);

} // namespace winnow
