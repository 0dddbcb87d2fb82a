#include "engine/search/matcher.h"

namespace winnow {

Matcher::Matcher(std::shared_ptr<const Index> index, std::vector<Query> queries, const std::stop_token& stop)
    : m_index(std::move(index)), m_queries(std::move(queries))
{
    for (const Query& query : m_queries) {
        const size_t known = m_expansions.size();
        try {
            size_t expanded = 0;
            m_roots.push_back(compile(query, expanded, stop));
        } catch (const InputError& error) {
            m_roots.push_back({.query = &query, .error = error.message()});
            m_expansions.resize(known);
            std::erase_if(m_patterns, [known](const auto& entry) { return size_t(entry.second) >= known; });
        }
    }
}

void Matcher::prepareGroups(const std::stop_token& stop) const
{
    const std::lock_guard lock(m_mutex);
    if (!m_hasGroups)
        formGroups(stop);
    m_hasGroups = true;
}

const Matcher::Node& Matcher::root(size_t query) const
{
    if (!m_roots[query].error.isEmpty())
        throw InputError(m_roots[query].error);
    return m_roots[query];
}

Matcher::Node Matcher::compile(const Query& query, size_t& expanded, const std::stop_token& stop)
{
    Node node{&query};
    for (const Query& operand : query.operands)
        node.operands.push_back(compile(operand, expanded, stop));
    for (const Pattern& pattern : query.words) {
        throwIfStopped(stop);
        const auto [entry, isNew] = m_patterns.try_emplace(pattern.text(), int(m_expansions.size()));
        expanded += isNew ? m_expansions.emplace_back(pattern.expand(m_index->vocabulary())).size() : 0;
        if (expanded > expansionLimit)
            throw InputError(QString("This is too broad to search: its wildcards stand for more than %L1 words in all.")
                                 .arg(expansionLimit));
        node.patterns.push_back(entry->second);
    }
    if (query.selection) {
        throwIfStopped(stop);
        node.selected = query.selection();
        node.selected.resize(m_index->size());
    }
    return node;
}

void Matcher::formGroups(const std::stop_token& stop) const
{
    m_groupOfWord.clear(); // An earlier attempt may have been stopped.
    m_groups.assign(1, {});
    // Each pattern splits the groups that its words are in. Few of the parts last, so they are only linked at first.
    struct Part {
        std::uint32_t whole = 0;
        int pattern = 0;
    };
    std::vector<Part> parts(1);
    for (int pattern = 0; pattern < std::ssize(m_expansions); ++pattern) {
        throwIfStopped(stop);
        const std::vector<WordId>& words = expansion(pattern);
        if (!words.empty() && words.back() >= m_groupOfWord.size())
            m_groupOfWord.resize(words.back() + 1);
        std::unordered_map<std::uint32_t, std::uint32_t> partOf;
        for (const WordId word : words) {
            const auto [entry, isNew] = partOf.try_emplace(m_groupOfWord[word], parts.size());
            if (isNew)
                parts.push_back({entry->first, pattern});
            m_groupOfWord[word] = entry->second;
        }
    }

    std::unordered_map<std::uint32_t, std::uint32_t> groupOfPart;
    for (std::uint32_t& group : m_groupOfWord) {
        if (group == 0)
            continue;
        throwIfStopped(stop);
        const auto [entry, isNew] = groupOfPart.try_emplace(group, m_groups.size());
        if (isNew) {
            std::vector<int>& patterns = m_groups.emplace_back();
            for (std::uint32_t part = group; part != 0; part = parts[part].whole)
                patterns.push_back(parts[part].pattern);
            std::ranges::reverse(patterns);
        }
        group = entry->second;
    }
}

} // namespace winnow
