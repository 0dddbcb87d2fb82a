#pragma once

#include "engine/expertise/clues.h"
#include "engine/expertise/corpus.h"

namespace winnow {

/// Which telling words are signs of which practice. Naive Bayes picks some practice for any text; signs say whether
/// the text gives grounds for one.
class Signs {
public:
    explicit Signs(const Corpus& corpus);

    /// From 0, for a word that the practice uses no more than the rest of the firm does, to about 1, for one that it
    /// uses often and alone. A term of art is as strong as the name of its field.
    double strength(const Clue& clue, int practice) const;

    /// How strongly the clues point to each practice. Under 1, chance would explain them in a text of that length.
    std::vector<double> evidence(const Clues& clues) const;

private:
    /// Whether the clue is one of the practice's terms of art, or is in its name or description.
    bool names(const Clue& clue, int practice) const;
    /// A clue counts for less where it already stands for `leader`, so a neighbouring practice needs its own.
    double evidence(const Clues& clues, int practice, std::optional<int> leader) const;

    std::vector<std::vector<float>> m_strengths; ///< By stem, then practice.
    std::vector<Bag> m_descriptions;
    int m_practiceCount = 0;
};

} // namespace winnow
