#include "engine/evaluation/word_counts.h"

#include <algorithm>

namespace winnow {

WordCounter::WordCounter(std::span<const LabelledWindow> windows, int radius, size_t mostWords) : m_radius(radius)
{
    std::unordered_map<WordId, qint64> counts;
    for (const LabelledWindow& window : windows)
        for (const Token token : wordsIn(window))
            ++counts[token.word()];
    std::vector<std::pair<WordId, qint64>> words(counts.begin(), counts.end());
    std::ranges::sort(words, {}, [](const auto& word) { return std::pair(-word.second, word.first); });
    for (std::uint32_t index = 0; index < std::min(words.size(), mostWords); ++index)
        m_indices[words[index].first] = index;
}

SparseVector WordCounter::countsIn(const LabelledWindow& window) const
{
    std::vector<std::uint32_t> indices;
    for (const Token token : wordsIn(window))
        if (const auto known = m_indices.find(token.word()); known != m_indices.end())
            indices.push_back(known->second);
    std::ranges::sort(indices);
    SparseVector counts;
    counts.reserve(indices.size());
    for (const std::uint32_t index : indices) {
        if (counts.empty() || counts.back().index != index)
            counts.push_back({index});
        ++counts.back().value;
    }
    return counts;
}

Tokens WordCounter::wordsIn(const LabelledWindow& window) const
{
    return tokensIn(window.tokens, windowAround(window.tokens, window.occurrence, m_radius));
}

} // namespace winnow
