#pragma once

#include "engine/search/matcher.h"
#include "engine/search/proximity.h"

namespace winnow {

/// Proximity inside proximity, and AND groups, may pair up this many occurrences in one document. Past that the query
/// is refused with InputError.
inline constexpr qint64 pairingLimit = 5'000'000;

/// Matches a Matcher's queries against one document at a time. Each thread has its own.
class Scan {
public:
    explicit Scan(const Matcher& matcher, std::stop_token stop = {});

    void load(DocumentNumber document);

    bool matches(size_t query);
    /// The words and phrases that make the document match: what is highlighted, and counted as occurrences.
    /// None if it does not match, or matches only by filters and NOT.
    Spans occurrences(size_t query);

private:
    using Node = Matcher::Node;
    /// The occurrences of one member of a proximity that are near an anchor: those before it, and those after it.
    using Partners = std::array<std::span<const Span>, 2>;
    /// Gets an anchor that matches, and each member's partners; a negated proximity has no members. False stops.
    using AnchorVisitor = std::function<bool(Span anchor, std::span<const Partners> members)>;

    bool matches(const Node& node);
    bool isPossible(const Node& node) const;
    Spans spans(const Node& node);
    Spans phraseSpans(const Node& node) const;
    void visitAnchors(const Node& near, const AnchorVisitor& visit);
    /// What `anchor` covers together with one partner of each member but `skipped`, however they are chosen.
    Spans extents(Span anchor, std::span<const Partners> members, const Partners* skipped = nullptr);
    /// For each side of a proximity, the anchor's first, the occurrences that are part of any match.
    std::vector<Spans> partsOf(const Node& near, size_t sides);
    /// The same, for the matches in `wanted`.
    std::vector<Spans> partsOf(const Node& near, size_t sides, const Spans& wanted);
    /// Adds the occurrences that form the node's matches: all of them, or those in `wanted`.
    void collect(const Node& node, const Spans* wanted, Spans& found);
    void countPairings(size_t count);

    const Matcher& m_matcher;
    std::stop_token m_stop;
    DocumentNumber m_document = 0;
    Tokens m_tokens;
    Boundaries m_boundaries;
    std::vector<std::vector<int>> m_positions; ///< By pattern.
    std::vector<int> m_present;                ///< The patterns that have positions.
    std::vector<int> m_candidates;
    qint64 m_pairings = 0;
};

} // namespace winnow
