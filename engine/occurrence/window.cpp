#include "engine/occurrence/window.h"

#include <algorithm>

namespace winnow {

Span windowAround(Tokens tokens, Span occurrence)
{
    const Span field = spanOf(tokens, tokens[size_t(occurrence.first)].field());
    return {std::max(field.first, occurrence.first - windowRadius),
            std::min(field.last, occurrence.last + windowRadius)};
}

} // namespace winnow
