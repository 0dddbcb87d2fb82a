#pragma once

#include "engine/learn/features.h"
#include "engine/occurrence/word_vectors.h"

namespace winnow {

/// A document's own features and its profile together have indices below this.
inline constexpr size_t profiledDimensions = Features::dimensions + vectorWidth + (2 << 16) + 16;

/// What a document's Features leave out, with indices that follow theirs: its topic, as the mean of its word vectors;
/// its opening words, which say what it is about; and the words that name its sender and its recipients; and
/// each bit of `signs`, which stands for something else that is known of it, such as that an attorney sent it.
SparseVector profileOf(Tokens tokens, const WordVectors& vectors, std::uint16_t signs = 0);

/// What the sum of a document's word vectors is multiplied by in its profile. No coding changes it.
float topicScaleOf(Tokens tokens, const WordVectors& vectors);

/// Gives what a document's profile adds to a model's margin, without summing its word vectors.
class ProfileScorer {
public:
    ProfileScorer(const LinearModel& model, const WordVectors& vectors);

    float operator()(Tokens tokens, std::uint16_t signs, float topicScale) const;

private:
    const LinearModel& m_model;
    const WordVectors& m_vectors;
    std::vector<float> m_pushes; ///< By row.
};

} // namespace winnow
