#pragma once

#include <QStringList>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

namespace winnow {

struct Weight {
    int stem = 0; ///< Its number in the Lexicon.
    float value = 0;
};

/// A text as the weights of its stems, in order of stem, scaled to length 1.
using Bag = std::vector<Weight>;

bool holds(const Bag& bag, int stem);

/// The stems of a firm's text, numbered from 0, and how rare each is there.
class Lexicon {
public:
    explicit Lexicon(const QStringList& texts);

    int size() const { return int(m_entries.size()); }

    /// The stem of a word from the tokenizer, unless it is a stop word or the firm never uses that stem.
    std::optional<int> find(const std::string& word) const;

    /// Whether a stem can say what an email is about: it is neither an everyday word nor a name.
    bool isTelling(int stem) const { return m_entries[stem].isWord && !m_entries[stem].isEveryday; }

    /// TF-IDF with logarithmic counts.
    Bag weigh(QStringView text) const;
    Bag weigh(std::vector<int> stems) const;

private:
    struct Entry {
        int texts = 0; ///< How many hold it.
        bool isEveryday = false;
        bool isWord = false; ///< The firm writes it somewhere in lower case or as an acronym, so it is no mere name.
    };

    int add(const std::string& word);

    std::unordered_map<std::string, int> m_stems;
    std::unordered_map<std::string, int> m_words; ///< Saves stemming the firm's own words again.
    std::vector<Entry> m_entries;
    int m_texts = 0;
};

} // namespace winnow
