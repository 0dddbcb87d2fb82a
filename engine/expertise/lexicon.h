#pragma once

#include "engine/expertise/directory.h"
#include "engine/expertise/vectors.h"

#include <QHash>
#include <string>
#include <unordered_map>
#include <unordered_set>

namespace winnow {

enum class FirmTermKind : std::uint8_t {
    Stem,
    Name,    ///< A capitalised word of an attorney's or a practice's name, unstemmed.
    Pair,    ///< Two words in a row, stop words aside.
    Amount,  ///< The currency of a sum of money, or its size.
    Opening, ///< A text's first word, which in a matter is so often the client.
};

/// The terms of a firm's text, numbered from 0.
class Lexicon {
public:
    /// Takes only the names from `firm`.
    explicit Lexicon(const Firm& firm);

    std::uint32_t size() const { return std::uint32_t(m_terms.size()); }
    FirmTermKind kindOf(std::uint32_t term) const { return m_terms[term].kind; }
    /// Whether the firm writes a stem somewhere in lower case or as an acronym, so that it is no mere name.
    bool isWord(std::uint32_t term) const { return m_terms[term].isWord; }
    /// Whether a stem can say what an email is about: it is neither an everyday word nor a name.
    bool isTelling(std::uint32_t term) const { return m_terms[term].isWord && !m_terms[term].isEveryday; }

    /// How often a text uses each term, after adding those that are new.
    SparseVector learn(const QString& text);
    /// How often a text uses each known term.
    SparseVector count(const QString& text) const;

    /// The stem of a word from the tokenizer, unless it is a stop word or the firm never uses that stem.
    std::optional<std::uint32_t> stemFor(const std::string& word) const;
    /// Likewise the word as a name.
    std::optional<std::uint32_t> nameFor(const std::string& word) const { return find('=' + word); }

private:
    struct Term {
        FirmTermKind kind = FirmTermKind::Stem;
        bool isEveryday = false;
        bool isWord = false;
    };

    /// Adds new terms unless `self` is const.
    template <typename Self>
    static SparseVector count(Self& self, const QString& text);
    std::optional<std::uint32_t> find(const std::string& key) const;
    std::uint32_t add(const std::string& key, FirmTermKind kind);

    std::vector<Term> m_terms;
    std::unordered_map<std::string, std::uint32_t> m_keys;
    std::unordered_map<std::string, std::optional<std::uint32_t>> m_stemOfWord; ///< Saves stemming a word again.
    QHash<quint64, std::uint32_t> m_pairs;
    std::unordered_set<std::string> m_attorneyWords, m_practiceWords;
};

/// Turns counts into TF-IDF vectors of length 1.
class TermWeights {
public:
    enum class Purpose : std::uint8_t {
        Paper,    ///< Basich and Chambers's: words only, and counts as they are.
        Subject,  ///< What a text is about. Counts are logarithmic, pairs join in and vague words count for less.
        Likeness, ///< Which matters are alike. Names, amounts and the opening word count too.
    };

    /// A term is as rare as it is in `texts`.
    TermWeights(const Lexicon& lexicon, std::span<const SparseVector> texts, Purpose purpose);

    SparseVector operator()(const SparseVector& counts) const;
    float of(std::uint32_t term) const { return m_weights[term]; }

private:
    std::vector<float> m_weights;
    bool m_isLogarithmic;
};

} // namespace winnow
