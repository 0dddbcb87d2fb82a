#pragma once

#include "engine/expertise/corpus.h"

namespace winnow {

/// Multinomial Naive Bayes from TF-IDF weights to practices, all of which start equally likely.
class Bayes {
public:
    explicit Bayes(const Corpus& corpus);

    /// One per practice, adding up to 1.
    std::vector<double> probabilities(const Bag& bag) const;

private:
    std::vector<std::vector<float>> m_logLikelihoods; ///< By stem, then practice.
    int m_practiceCount = 0;
};

} // namespace winnow
