#include "engine/search/scan.h"

#include <algorithm>

namespace winnow {
namespace {

using Kind = Query::Kind;
using Node = Matcher::Node;

/// The operands of a proximity: first the anchor, then each thing that must be near the same occurrence of it.
std::vector<const Node*> sidesOf(const Node& near)
{
    const bool groupFirst = near.operands[0].query->kind == Kind::And;
    const Node& other = near.operands[groupFirst ? 0 : 1];
    std::vector sides{&near.operands[groupFirst ? 1 : 0]};
    for (const Node& member : other.query->kind == Kind::And ? std::span(other.operands) : std::span(&other, 1))
        sides.push_back(&member);
    return sides;
}

Span covering(Span a, Span b)
{
    return {std::min(a.first, b.first), std::max(a.last, b.last)};
}

/// Appends spans, dropping repeats whenever that might save growing. normalize() is still needed at the end.
void gather(Spans& into, std::span<const Span> more)
{
    constexpr size_t few = 4096;
    if (into.size() > few && into.size() + more.size() > into.capacity()) {
        normalize(into);
        into.reserve(2 * (into.size() + more.size()));
    }
    into.insert(into.end(), more.begin(), more.end());
}

/// The end of `run` that lies beyond `seen`, a run of the same array, which grows to take it in.
std::span<const Span> unseen(std::span<const Span> run, std::span<const Span>& seen)
{
    if (run.empty())
        return run;
    if (seen.empty() || run.begin() < seen.begin() || run.begin() > seen.end())
        return seen = run;
    const std::span fresh(seen.end(), std::max(seen.end(), run.end()));
    seen = {seen.begin(), fresh.end()};
    return fresh;
}

} // namespace

Scan::Scan(const Matcher& matcher, std::stop_token stop)
    : m_matcher(matcher), m_stop(std::move(stop)), m_positions(matcher.patternCount())
{
    matcher.prepareGroups(m_stop);
}

void Scan::load(DocumentNumber document)
{
    throwIfStopped(m_stop);
    for (const int pattern : m_present)
        m_positions[size_t(pattern)].clear();
    m_present.clear();
    m_document = document;
    m_tokens = m_matcher.index().tokens(document);
    m_boundaries.reset(m_tokens);

    // Most of a search's time is spent in this loop, so it has no branch to mispredict.
    m_candidates.resize(std::max(m_candidates.size(), m_tokens.size()));
    size_t found = 0;
    for (size_t position = 0; position < m_tokens.size(); ++position) {
        m_candidates[found] = int(position);
        found += m_matcher.groupOf(m_tokens[position].word()) != 0 ? 1 : 0;
    }
    for (const int position : std::span(m_candidates).first(found))
        for (const int pattern : m_matcher.patternsOfGroup(m_matcher.groupOf(m_tokens[size_t(position)].word()))) {
            if (m_positions[size_t(pattern)].empty())
                m_present.push_back(pattern);
            m_positions[size_t(pattern)].push_back(position);
        }
}

bool Scan::matches(size_t query)
{
    m_pairings = 0;
    return matches(m_matcher.root(query));
}

Spans Scan::occurrences(size_t query)
{
    m_pairings = 0;
    Spans found;
    collect(m_matcher.root(query), nullptr, found);
    normalize(found);
    return found;
}

bool Scan::matches(const Node& node)
{
    const auto holds = [this](const Node& operand) { return matches(operand); };
    switch (node.query->kind) {
    case Kind::Filter:
        return node.selected.testBit(m_document);
    case Kind::And:
        return std::ranges::all_of(node.operands, holds);
    case Kind::Or:
        return std::ranges::any_of(node.operands, holds);
    case Kind::Not:
        return !holds(node.operands.front());
    case Kind::Phrase:
        return !phraseSpans(node).empty();
    default:
        bool found = false;
        visitAnchors(node, [&](Span, auto) { return !(found = true); });
        return found;
    }
}

/// Whether the document has the words that a phrase, or a group or proximity of phrases, needs.
bool Scan::isPossible(const Node& node) const
{
    const auto possible = [this](const Node& operand) { return isPossible(operand); };
    if (node.query->kind == Kind::Or)
        return std::ranges::any_of(node.operands, possible);
    if (node.query->proximity.negated)
        return possible(node.operands.front());
    return std::ranges::all_of(node.operands, possible) &&
           std::ranges::none_of(node.patterns, [this](int pattern) { return m_positions[size_t(pattern)].empty(); });
}

Spans Scan::phraseSpans(const Node& node) const
{
    const auto rarest = std::ranges::min_element(node.patterns, {}, [this](int p) { return m_positions[p].size(); });
    const auto isAt = [this](int pattern, Token token) {
        return std::ranges::binary_search(m_matcher.patternsOfGroup(m_matcher.groupOf(token.word())), pattern);
    };
    const int length = int(node.patterns.size());
    Spans spans;
    for (const int position : m_positions[size_t(*rarest)]) {
        throwIfStopped(m_stop);
        const int first = position - int(rarest - node.patterns.begin());
        if (first < 0 || first + length > std::ssize(m_tokens))
            continue;
        const Tokens words = m_tokens.subspan(size_t(first), size_t(length));
        const Field field = node.query->field ? *node.query->field->text : words.front().field();
        if (words.front().field() == field && words.back().field() == field &&
            (length == 1 || std::ranges::equal(node.patterns, words, isAt)))
            spans.push_back({first, first + length - 1});
    }
    return spans;
}

Spans Scan::spans(const Node& node)
{
    if (node.query->kind == Kind::Phrase)
        return phraseSpans(node);
    Spans found;
    if (node.query->kind == Kind::Or) {
        for (const Node& operand : node.operands)
            gather(found, spans(operand));
    } else {
        visitAnchors(node, [&](Span anchor, auto members) { return gather(found, extents(anchor, members)), true; });
    }
    normalize(found);
    return found;
}

void Scan::visitAnchors(const Node& near, const AnchorVisitor& visit)
{
    if (!isPossible(near))
        return;
    const Proximity& proximity = near.query->proximity;
    const std::vector<const Node*> sides = sidesOf(near);
    const Spans anchors = spans(*sides.front());
    if (anchors.empty())
        return;
    std::vector<Neighbours> members;
    for (const Node* member : std::span(sides).subspan(1)) {
        Spans occurrences = spans(*member);
        countPairings(members.empty() ? 0 : occurrences.size());
        members.emplace_back(std::move(occurrences));
    }

    const bool anchorFirst = sides.front() == &near.operands.front();
    std::vector<Partners> partners(members.size());
    for (const Span anchor : anchors) {
        throwIfStopped(m_stop);
        const Span reach = m_boundaries.reach(anchor, proximity);
        bool allNear = true;
        for (size_t i = 0; i < members.size() && allNear; ++i) {
            if (proximity.negated && !proximity.ordered) {
                allNear = members[i].touches(reach);
                continue;
            }
            partners[i] = {
                proximity.ordered && anchorFirst ? std::span<const Span>() : members[i].before(anchor, reach),
                proximity.ordered && !anchorFirst ? std::span<const Span>() : members[i].after(anchor, reach)};
            allNear = !partners[i][0].empty() || !partners[i][1].empty();
        }
        if (allNear != proximity.negated && !visit(anchor, std::span(partners).first(allNear ? partners.size() : 0)))
            return;
    }
}

Spans Scan::extents(Span anchor, std::span<const Partners> members, const Partners* skipped)
{
    Spans found{anchor};
    for (const Partners& member : members) {
        if (&member == skipped)
            continue;
        const size_t count = found.size() * (member[0].size() + member[1].size());
        countPairings(count);
        Spans wider;
        wider.reserve(count);
        for (const Span extent : found)
            for (const std::span<const Span> run : member)
                for (const Span partner : run)
                    wider.push_back(covering(extent, partner));
        normalize(wider);
        found = std::move(wider);
    }
    return found;
}

std::vector<Spans> Scan::partsOf(const Node& near, size_t sides)
{
    std::vector<Spans> parts(sides);
    std::vector<Partners> seen(sides - 1); // Neighbouring anchors share most of their partners.
    visitAnchors(near, [&](Span anchor, std::span<const Partners> members) {
        parts.front().push_back(anchor);
        for (size_t i = 0; i < members.size(); ++i)
            for (const size_t side : {0, 1})
                gather(parts[i + 1], unseen(members[i][side], seen[i][side]));
        return true;
    });
    return parts;
}

std::vector<Spans> Scan::partsOf(const Node& near, size_t sides, const Spans& wanted)
{
    const auto isWanted = [&](Span span) { return std::ranges::binary_search(wanted, span); };
    std::vector<Spans> parts(sides);
    visitAnchors(near, [&](Span anchor, std::span<const Partners> members) {
        if (std::ranges::none_of(extents(anchor, members), isWanted))
            return true;
        parts.front().push_back(anchor);
        for (size_t i = 0; i < members.size(); ++i) {
            const Spans rest = extents(anchor, members, &members[i]);
            for (const std::span<const Span> run : members[i])
                for (const Span& partner : run)
                    if (std::ranges::any_of(rest, [&](Span others) { return isWanted(covering(others, partner)); }))
                        gather(parts[i + 1], {&partner, 1});
        }
        return true;
    });
    return parts;
}

void Scan::collect(const Node& node, const Spans* wanted, Spans& found)
{
    const Kind kind = node.query->kind;
    if (kind == Kind::Phrase) {
        Spans own = phraseSpans(node);
        std::erase_if(own, [wanted](Span span) { return wanted && !std::ranges::binary_search(*wanted, span); });
        gather(found, own);
    } else if (kind == Kind::Or || (kind == Kind::And && matches(node))) {
        for (const Node& operand : node.operands)
            collect(operand, wanted, found);
    } else if (kind == Kind::Near && isPossible(node)) {
        const std::vector<const Node*> sides = sidesOf(node);
        std::vector<Spans> parts = wanted ? partsOf(node, sides.size(), *wanted) : partsOf(node, sides.size());
        for (size_t side = 0; side < sides.size() && !parts[side].empty(); ++side) {
            normalize(parts[side]);
            collect(*sides[side], &parts[side], found);
        }
    }
}

void Scan::countPairings(size_t count)
{
    throwIfStopped(m_stop);
    m_pairings += qint64(count);
    if (m_pairings > pairingLimit)
        throw InputError(QString("This is too broad to count: it pairs words in more than %L1 ways within one "
                                 "document. Shorten a distance or narrow a wildcard.")
                             .arg(pairingLimit));
}

} // namespace winnow
