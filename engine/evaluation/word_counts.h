#pragma once

#include "engine/learn/linear.h"
#include "engine/occurrence/paper_model.h"

#include <unordered_map>

namespace winnow {

/// Turns windows into bags of words, with no stemming and no stop list.
class WordCounter {
public:
    /// It knows the commonest words of these windows, up to `mostWords`.
    WordCounter(std::span<const LabelledWindow> windows, int radius, size_t mostWords = ~size_t());

    size_t dimensions() const { return m_indices.size(); }
    /// How often each known word is in the window.
    SparseVector countsIn(const LabelledWindow& window) const;

private:
    Tokens wordsIn(const LabelledWindow& window) const;

    int m_radius;
    std::unordered_map<WordId, std::uint32_t> m_indices;
};

} // namespace winnow
