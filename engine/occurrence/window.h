#pragma once

#include "engine/index/token.h"

namespace winnow {

inline constexpr int windowRadius = 20;

/// The occurrence and `radius` words either side of it, cut at the ends of its field.
Span windowAround(Tokens tokens, Span occurrence, int radius = windowRadius);

} // namespace winnow
