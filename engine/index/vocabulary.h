#pragma once

#include "engine/index/token.h"

#include <optional>
#include <string_view>
#include <vector>

namespace winnow {

/// Every distinct word of a matter, numbered in the order they were met.
class Vocabulary {
public:
    size_t size() const { return m_starts.size() - 1; }

    std::string_view operator[](WordId word) const
    {
        return {m_text.data() + m_starts[word], m_starts[word + 1] - m_starts[word] - 1};
    }

    std::optional<WordId> find(std::string_view word) const;
    /// The word's id, which is new if the word is.
    WordId add(std::string_view word);
    /// Makes room for so many words and bytes in all.
    void reserve(size_t words, size_t bytes);

    /// The words that hold `piece`, in order of id. A "\n" at either end of it stands for that end of the word.
    std::vector<WordId> containing(std::string_view piece) const;

private:
    static constexpr WordId none = ~WordId();

    size_t slotOf(std::string_view word) const;
    void rehash(size_t slotCount);
    /// The list in m_byStart of the words that start with the same two bytes.
    static size_t listOf(std::string_view word);

    std::string m_text = "\n"; ///< Each word, followed by "\n", so that one scan can look inside all of them.
    std::vector<size_t> m_starts{1};
    std::vector<std::vector<WordId>> m_byStart = std::vector<std::vector<WordId>>(1024);
    std::vector<WordId> m_slots = std::vector(1024, none); ///< An open-addressed hash table, at most half full.
};

} // namespace winnow
