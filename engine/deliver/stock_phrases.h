#pragma once

#include "engine/index/vocabulary.h"

#include <unordered_set>

namespace winnow {

/// Knows the words that English signatures, disclaimers and courtesies are made of.
class StockPhrases {
public:
    /// The vocabulary must outlive it.
    explicit StockPhrases(const Vocabulary& vocabulary);

    /// Whether a sentence, or a piece of one, says nothing of its own: it is a notice, a courtesy, or a line of names
    /// and contact details. `people` is the address fields of the message that it is in.
    bool isStock(Tokens sentence, Tokens people) const;
    /// Whether it is plainly a statement in English, and about something other than the message itself. Much is
    /// neither this nor stock.
    bool isStatement(Tokens sentence, Tokens people) const;

private:
    struct Census {
        int grammar = 0;
        int names = 0;
        int stock = 0;
        int contact = 0; ///< Of the stock words, those that label an address or a number.
        int other = 0;
    };

    Census censusOf(Tokens sentence, Tokens people) const;

    const Vocabulary& m_vocabulary;
    std::unordered_set<WordId> m_stock;
    std::unordered_set<WordId> m_contact;
};

} // namespace winnow
