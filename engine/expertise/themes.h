#pragma once

#include "engine/expertise/vectors.h"

namespace winnow {

/// Latent semantic analysis: texts as mixtures of a hundred themes, in which two can be close without sharing a word.
class TextThemes {
public:
    /// Every index of `texts` is less than `dimensions`.
    TextThemes(const std::vector<SparseVector>& texts, size_t dimensions, const std::stop_token& stop);

    /// The texts nearest to another, by their places, each with its vote from neighbourVotes().
    SparseVector votesFor(const SparseVector& text) const;

private:
    using Dense = std::vector<float>;

    VectorRows m_texts;
    std::vector<Dense> m_themes; ///< Each as a weighted sum of the texts.
    std::vector<Dense> m_places; ///< Each text, as a mixture of length 1.
};

} // namespace winnow
