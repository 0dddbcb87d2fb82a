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

/// Visits every way of adding one partner of each remaining member to `parts`, until `visit` returns false.
template <typename Visit>
bool combine(std::span<const std::array<std::span<const Span>, 2>> partners, Span whole, std::vector<Span>& parts,
             const Visit& visit)
{
    if (partners.empty())
        return visit(whole);
    for (const std::span<const Span> side : partners.front())
        for (const Span partner : side) {
            parts[parts.size() - partners.size()] = partner;
            const Span wider{std::min(whole.first, partner.first), std::max(whole.last, partner.last)};
            if (!combine(partners.subspan(1), wider, parts, visit))
                return false;
        }
    return true;
}

} // namespace

Scan::Scan(const Matcher& matcher, std::stop_token stop)
    : m_matcher(matcher), m_stop(std::move(stop)), m_positions(matcher.patternCount())
{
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
    return matches(m_matcher.roots()[query]);
}

Spans Scan::occurrences(size_t query)
{
    m_pairings = 0;
    Spans found;
    collect(m_matcher.roots()[query], nullptr, found);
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
        visitMatches(node, [&](Span, auto) { return !(found = true); });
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
            std::ranges::copy(spans(operand), std::back_inserter(found));
    } else {
        visitMatches(node, [&](Span whole, auto) { return found.push_back(whole), true; });
    }
    normalize(found);
    return found;
}

void Scan::visitMatches(const Node& near, const MatchVisitor& visit)
{
    if (!isPossible(near))
        return;
    const Proximity& proximity = near.query->proximity;
    const std::vector<const Node*> sides = sidesOf(near);
    const Spans anchors = spans(*sides.front());
    if (anchors.empty())
        return;
    std::vector<Neighbours> members;
    for (const Node* member : std::span(sides).subspan(1))
        members.emplace_back(spans(*member));

    const bool anchorFirst = sides.front() == &near.operands.front();
    std::vector<std::array<std::span<const Span>, 2>> partners(members.size());
    std::vector<Span> parts(proximity.negated ? 1 : sides.size());
    const auto report = [&](Span whole) { return countPairing(), visit(whole, parts); };
    for (const Span anchor : anchors) {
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
        parts.front() = anchor;
        if (allNear != proximity.negated && !(allNear ? combine(partners, anchor, parts, report) : report(anchor)))
            return;
    }
}

void Scan::collect(const Node& node, const Spans* wanted, Spans& found)
{
    const auto isWanted = [wanted](Span span) { return !wanted || std::ranges::binary_search(*wanted, span); };
    const Kind kind = node.query->kind;
    if (kind == Kind::Phrase) {
        std::ranges::copy_if(phraseSpans(node), std::back_inserter(found), isWanted);
    } else if (kind == Kind::Or || (kind == Kind::And && matches(node))) {
        for (const Node& operand : node.operands)
            collect(operand, wanted, found);
    } else if (kind == Kind::Near && isPossible(node)) {
        const std::vector<const Node*> sides = sidesOf(node);
        std::vector<Spans> used(sides.size());
        visitMatches(node, [&](Span whole, std::span<const Span> parts) {
            for (size_t side = 0; side < parts.size() && isWanted(whole); ++side)
                if (used[side].empty() || used[side].back() != parts[side])
                    used[side].push_back(parts[side]);
            return true;
        });
        for (size_t side = 0; side < sides.size() && !used[side].empty(); ++side) {
            normalize(used[side]);
            collect(*sides[side], &used[side], found);
        }
    }
}

void Scan::countPairing()
{
    if (++m_pairings % 65536 == 0)
        throwIfStopped(m_stop);
    if (m_pairings > pairingLimit)
        throw InputError(QString("This is too broad to count: it pairs words in more than %L1 ways within one "
                                 "document. Shorten a distance or narrow a wildcard.")
                             .arg(pairingLimit));
}

} // namespace winnow
