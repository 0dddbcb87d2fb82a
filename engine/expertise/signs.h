#pragma once

#include "engine/expertise/corpus.h"

namespace winnow {

/// Which telling words are signs of which practice. Naive Bayes picks some practice for any text; signs say whether
/// the text gives grounds for one.
class Signs {
public:
    explicit Signs(const Corpus& corpus);

    /// From 0, for a stem that the practice uses no more than the rest of the firm does, towards 1, for one that it
    /// uses often and alone.
    double strength(int stem, int practice) const { return m_strengths[stem][practice]; }

    /// How strongly a text with these stems, repeats included, points to each practice.
    std::vector<double> evidence(std::vector<int> stems) const;

private:
    std::vector<std::vector<float>> m_strengths; ///< By stem, then practice.
    int m_practiceCount = 0;
};

} // namespace winnow
