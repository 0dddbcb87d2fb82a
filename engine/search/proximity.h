#pragma once

#include "engine/search/query.h"

namespace winnow {

/// Sorted, without repeats.
using Spans = std::vector<Span>;

/// Sorts spans and drops repeats.
void normalize(Spans& spans);

/// The fields, sentences and paragraphs of one document, which bound how far proximity reaches.
class Boundaries {
public:
    void reset(Tokens tokens);

    /// From the earliest position that is near the start of `span` to the latest that is near its end.
    Span reach(Span span, const Proximity& proximity);

private:
    Tokens m_tokens;
    std::array<std::vector<int>, 3> m_starts; ///< Of each unit, by Proximity::Unit; found when first needed.
};

/// The occurrences of one side of a proximity, arranged to find those near an occurrence of the other side.
class Neighbours {
public:
    explicit Neighbours(Spans spans);

    /// Those that start after `anchor` ends, within `reach`.
    std::span<const Span> after(Span anchor, Span reach) const;
    /// Those that end before `anchor` starts, within `reach`.
    std::span<const Span> before(Span anchor, Span reach) const;
    /// Whether any has a word within `reach`.
    bool touches(Span reach) const;

private:
    Spans m_byFirst;
    std::vector<Span> m_byLast;
    std::vector<int> m_furthest; ///< The greatest `last` up to each place in m_byFirst.
};

} // namespace winnow
