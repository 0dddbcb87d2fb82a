#pragma once

#include "engine/expertise/lexicon.h"

namespace winnow {

/// A word of a text that can say what the text is about.
struct Clue {
    QString spelling;                  ///< As the text first writes it, in lower case unless it is an acronym.
    int uses = 0;                      ///< In any form.
    std::optional<std::uint32_t> stem; ///< Empty for a term of art that the firm never uses.
    std::vector<std::uint32_t> fields; ///< For a term of art, the firm's stems that name its field of law.
};

struct Clues {
    std::vector<Clue> list; ///< One per stem, in the order of the text.
    int words = 0;          ///< How many different words the text has, clues or not.
};

Clues cluesIn(const QString& text, const Lexicon& lexicon);

/// The clues and their fields as the counts of one text.
SparseVector countsOf(const Clues& clues);

} // namespace winnow
