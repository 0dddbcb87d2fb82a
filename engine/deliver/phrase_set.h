#pragma once

#include "engine/repetition/fingerprint.h"

#include <unordered_map>
#include <utility>

namespace winnow {

/// Short runs of words to look for, all in one pass. A word is any number that stands for it.
class PhraseSet {
public:
    /// A longer phrase is found by any run of this many of its words.
    static constexpr int longest = 8;
    using Words = std::span<const WordId>;

    struct Owners {
        int first = 0;       ///< The first to add the phrase.
        int last = 0;        ///< And the last.
        Fingerprint all = 0; ///< Differs if any owner does.
    };

    /// 2 to the power of `bits` marks rule out most places in a text without a look-up.
    explicit PhraseSet(int bits) : m_starts(size_t(1) << bits) {}

    /// A phrase is found only in the `scope` that it was added to. `identity` stands for the owner in Owners::all.
    void add(Words phrase, int owner, Fingerprint identity = 0, Fingerprint scope = 0)
    {
        const size_t length = std::min<size_t>(phrase.size(), longest);
        for (size_t first = 0; length > 0 && first + length <= phrase.size(); ++first) {
            Fingerprint print = scope;
            for (const WordId word : phrase.subspan(first, length))
                m_starts[markOf(print = extended(print, word))] = true;
            const auto [entry, isNew] = m_phrases.try_emplace(print, Owners{owner, owner});
            if (isNew || std::exchange(entry->second.last, owner) != owner)
                entry->second.all += scrambled(identity + 1);
        }
    }

    bool isEmpty() const { return m_phrases.empty(); }

    /// Calls `visit(span, owners)` for each occurrence, in the order of their starts.
    void find(Words words, Fingerprint scope, const auto& visit) const
    {
        for (size_t first = 0; first < words.size(); ++first) {
            Fingerprint print = scope;
            for (size_t last = first; last < std::min(words.size(), first + longest); ++last) {
                if (print = extended(print, words[last]); !m_starts[markOf(print)])
                    break;
                if (const auto found = m_phrases.find(print); found != m_phrases.end())
                    visit(Span{int(first), int(last)}, found->second);
            }
        }
    }

private:
    size_t markOf(Fingerprint print) const { return print & (m_starts.size() - 1); }
    static Fingerprint extended(Fingerprint print, WordId word) { return scrambled(scrambled(print + 1) + word); }

    std::vector<bool> m_starts; ///< Set for the first words of each phrase, however many.
    std::unordered_map<Fingerprint, Owners> m_phrases;
};

} // namespace winnow
