#include "engine/search/matcher.h"

namespace winnow {

Matcher::Matcher(std::shared_ptr<const Index> index, std::vector<Query> queries, const std::stop_token& stop)
    : m_index(std::move(index)), m_queries(std::move(queries))
{
    for (const Query& query : m_queries)
        m_roots.push_back(compile(query, stop));
}

Matcher::Node Matcher::compile(const Query& query, const std::stop_token& stop)
{
    Node node{&query};
    for (const Query& operand : query.operands)
        node.operands.push_back(compile(operand, stop));
    for (const Pattern& pattern : query.words) {
        throwIfStopped(stop);
        node.patterns.push_back(add(pattern));
    }
    if (query.selection) {
        throwIfStopped(stop);
        node.selected = query.selection();
        node.selected.resize(m_index->size());
    }
    return node;
}

int Matcher::add(const Pattern& pattern)
{
    const auto [entry, isNew] = m_patterns.try_emplace(pattern.text(), int(m_expansions.size()));
    if (!isNew)
        return entry->second;

    const std::vector<WordId>& words = m_expansions.emplace_back(pattern.expand(m_index->vocabulary()));
    if (!words.empty() && words.back() >= m_groupOfWord.size())
        m_groupOfWord.resize(words.back() + 1);
    std::unordered_map<std::uint32_t, std::uint32_t> widened; // Each group that this pattern splits, to its new part.
    for (const WordId word : words) {
        const auto [group, isFirst] = widened.try_emplace(m_groupOfWord[word], m_groups.size());
        if (isFirst)
            m_groups.emplace_back(std::vector(m_groups[group->first])).push_back(entry->second);
        m_groupOfWord[word] = group->second;
    }
    return entry->second;
}

} // namespace winnow
