#pragma once

#include "engine/index/index.h"
#include "engine/search/query.h"

namespace winnow {

/// The wildcards of one query may stand for this many words in all. Past that it is refused, never cut short.
inline constexpr size_t expansionLimit = 20'000'000;

/// Queries made ready for one index: their words looked up, and their filters applied. It never changes, so threads
/// can share it. However many queries it has, one pass over a document's tokens serves them all.
class Matcher {
public:
    /// A node of a query, with what it refers to.
    struct Node {
        const Query* query = nullptr;
        std::vector<Node> operands;
        std::vector<int> patterns; ///< Of a phrase.
        DocumentSet selected;      ///< Of a filter.
        QString error;             ///< Of a root that cannot be run, and so has nothing else: why not.
    };

    Matcher(std::shared_ptr<const Index> index, std::vector<Query> queries, const std::stop_token& stop = {});
    Q_DISABLE_COPY_MOVE(Matcher)

    const Index& index() const { return *m_index; }
    const std::vector<Node>& roots() const { return m_roots; }
    /// Throws InputError if that query cannot be run, as when its filter has no scores to select by.
    const Node& root(size_t query) const;

    size_t patternCount() const { return m_expansions.size(); }
    const std::vector<WordId>& expansion(int pattern) const { return m_expansions[size_t(pattern)]; }

    /// Words that match the same patterns form a group; group 0 matches none. Many searches need no groups, so there
    /// are none until this has been called.
    void prepareGroups(const std::stop_token& stop) const;
    std::uint32_t groupOf(WordId word) const { return word < m_groupOfWord.size() ? m_groupOfWord[word] : 0; }
    const std::vector<int>& patternsOfGroup(std::uint32_t group) const { return m_groups[group]; }

private:
    Node compile(const Query& query, size_t& expanded, const std::stop_token& stop);
    void formGroups(const std::stop_token& stop) const;

    std::shared_ptr<const Index> m_index;
    std::vector<Query> m_queries;
    std::vector<Node> m_roots;
    std::unordered_map<std::string, int> m_patterns;
    std::vector<std::vector<WordId>> m_expansions;
    mutable std::mutex m_mutex;
    mutable bool m_hasGroups = false;
    mutable std::vector<std::uint32_t> m_groupOfWord;
    mutable std::vector<std::vector<int>> m_groups;
};

} // namespace winnow
