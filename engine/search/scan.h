#pragma once

#include "engine/search/matcher.h"
#include "engine/search/proximity.h"

namespace winnow {

/// A query may pair up this many occurrences in one document. Past that it is refused with InputError.
inline constexpr qint64 pairingLimit = 20'000'000;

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
    /// Gets a whole match of a proximity and the occurrences that form it, the anchor's first. False stops.
    using MatchVisitor = std::function<bool(Span whole, std::span<const Span> parts)>;

    bool matches(const Node& node);
    bool isPossible(const Node& node) const;
    Spans spans(const Node& node);
    Spans phraseSpans(const Node& node) const;
    void visitMatches(const Node& near, const MatchVisitor& visit);
    /// Adds the occurrences that form the node's matches: all of them, or those in `wanted`.
    void collect(const Node& node, const Spans* wanted, Spans& found);
    void countPairing();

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
