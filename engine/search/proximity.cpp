#include "engine/search/proximity.h"

#include <algorithm>

namespace winnow {
namespace {

std::span<const Span> between(const std::vector<Span>& sorted, int Span::* key, int low, int high)
{
    const auto first = std::ranges::lower_bound(sorted, low, {}, key);
    return {first, std::ranges::upper_bound(first, sorted.end(), high, {}, key)};
}

std::vector<int> startsOf(Tokens tokens, Proximity::Unit unit)
{
    std::vector<int> starts;
    if (unit == Proximity::Unit::Words) {
        for (const Field field : allFields)
            starts.push_back(spanOf(tokens, field).first);
    } else {
        const Break least = unit == Proximity::Unit::Sentence ? Break::Sentence : Break::Paragraph;
        for (int position = 0; position < std::ssize(tokens); ++position)
            if (tokens[size_t(position)].breakBefore() >= least)
                starts.push_back(position);
    }
    starts.push_back(int(tokens.size()));
    return starts;
}

} // namespace

void normalize(Spans& spans)
{
    if (!std::ranges::is_sorted(spans))
        std::ranges::sort(spans);
    spans.erase(std::ranges::unique(spans).begin(), spans.end());
}

void Boundaries::reset(Tokens tokens)
{
    m_tokens = tokens;
    for (std::vector<int>& starts : m_starts)
        starts.clear();
}

Span Boundaries::reach(Span span, const Proximity& proximity)
{
    std::vector<int>& starts = m_starts[size_t(proximity.unit)];
    if (starts.empty())
        starts = startsOf(m_tokens, proximity.unit);
    const Span units{*(std::ranges::upper_bound(starts, span.first) - 1),
                     *std::ranges::upper_bound(starts, span.last) - 1};
    if (proximity.unit != Proximity::Unit::Words)
        return units;
    return {std::max(units.first, span.first - proximity.distance),
            std::min(units.last, span.last + proximity.distance)};
}

Neighbours::Neighbours(Spans spans) : m_byFirst(std::move(spans)), m_byLast(m_byFirst)
{
    if (!std::ranges::is_sorted(m_byLast, {}, &Span::last))
        std::ranges::sort(m_byLast, {}, &Span::last);
    m_furthest.reserve(m_byFirst.size());
    for (int furthest = 0; const Span& span : m_byFirst)
        m_furthest.push_back(furthest = std::max(furthest, span.last));
}

std::span<const Span> Neighbours::after(Span anchor, Span reach) const
{
    return between(m_byFirst, &Span::first, anchor.last + 1, reach.last);
}

std::span<const Span> Neighbours::before(Span anchor, Span reach) const
{
    return between(m_byLast, &Span::last, reach.first, anchor.first - 1);
}

bool Neighbours::touches(Span reach) const
{
    const size_t started = between(m_byFirst, &Span::first, 0, reach.last).size();
    return started > 0 && m_furthest[started - 1] >= reach.first;
}

} // namespace winnow
