#pragma once

#include "engine/expertise/clues.h"
#include "engine/expertise/corpus.h"

namespace winnow {

/// Which telling words are signs of which practice. A classifier picks some practice for any text; signs say whether
/// the text gives grounds for one.
class Signs {
public:
    /// `examples` include the descriptions. The corpus must outlive the signs.
    Signs(const Corpus& corpus, const std::vector<PracticeExample>& examples);

    /// From 0, for a word that the practice uses no more than the rest of the firm does, to about 1, for one that it
    /// uses often and alone. A term of art is as strong as the name of its field.
    double strength(const Clue& clue, int practice) const;

    /// For each clue, how much it says for a bio, given as `counts`, in `practice`; 0 if the bio lacks it.
    std::vector<float> sharedWith(const SparseVector& counts, const Clues& clues, std::optional<int> practice) const;

    /// How strongly the clues point to each practice. Under 1, chance would explain them in a text of that length.
    std::vector<float> evidence(const Clues& clues) const;
    /// Likewise for one practice.
    double evidence(const Clues& clues, int practice) const { return evidence(clues, practice, std::nullopt); }

private:
    double strength(std::uint32_t stem, int practice) const;
    /// Whether the clue is one of the practice's terms of art, or is in its name or description.
    bool names(const Clue& clue, int practice) const;
    /// A clue counts for less where it already stands for `leader`, so a neighbouring practice needs its own.
    double evidence(const Clues& clues, int practice, std::optional<int> leader) const;

    const Corpus* m_corpus;
    std::vector<std::vector<float>> m_strengths; ///< By term, then practice; empty for a term that is no sign.
    int m_practiceCount = 0;
};

} // namespace winnow
