#pragma once

#include "engine/index/token.h"

namespace winnow {

inline constexpr int windowRadius = 20;

/// The occurrence and `radius` words either side of it, cut at the ends of its field.
Span windowAround(Tokens tokens, Span occurrence, int radius = windowRadius);

inline Tokens tokensIn(Tokens tokens, Span span)
{
    return tokens.subspan(size_t(span.first), size_t(span.last + 1 - span.first));
}

} // namespace winnow
