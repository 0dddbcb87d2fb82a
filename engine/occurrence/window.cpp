#include "engine/occurrence/window.h"

#include <algorithm>

namespace winnow {

Span windowAround(Tokens tokens, Span occurrence, int radius)
{
    const Field field = tokens[size_t(occurrence.first)].field();
    Span window{std::max(0, occurrence.first - radius), std::min(int(tokens.size()) - 1, occurrence.last + radius)};
    while (tokens[size_t(window.first)].field() != field)
        ++window.first;
    while (tokens[size_t(window.last)].field() != field)
        --window.last;
    return window;
}

} // namespace winnow
