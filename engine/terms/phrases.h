#pragma once

#include "engine/index/index.h"

#include <QHash>

namespace winnow {

/// A word, or two that stand together, that could be suggested as a term.
using Phrase = std::uint64_t;

/// How many documents of some kind hold each phrase.
using PhraseCounts = QHash<Phrase, int>;

/// Finds the phrases worth suggesting: those in a subject or body that have no number or grammar word.
class PhraseFinder {
public:
    explicit PhraseFinder(const Vocabulary& vocabulary) : m_vocabulary(vocabulary), m_kinds(vocabulary.size()) {}

    /// Sorted, without repeats.
    std::vector<Phrase> phrasesIn(Tokens tokens);
    /// As the search language writes it.
    QString textOf(Phrase phrase) const;

private:
    enum class Kind : std::uint8_t { Unknown, Telling, Useless };

    bool isTelling(Token token);

    const Vocabulary& m_vocabulary;
    std::vector<Kind> m_kinds; ///< By word.
};

/// Whether a phrase is two words.
bool isPair(Phrase phrase);

} // namespace winnow
