#pragma once

#include "engine/occurrence/word_vectors.h"

namespace winnow {

/// A coded document and where the terms occur in it, or one occurrence that a reviewer marked.
struct CodedOccurrences {
    Tokens tokens;
    std::vector<Span> occurrences;
    bool positive = false;
    Member heldOutFrom = 0; ///< The member that must not learn from it, or `reviewersMark`.
};

/// The fewest documents of each class from which scores mean something.
inline constexpr int examplesNeeded = 10;

/// Trains a model in winnow-trainer and waits for it. The same documents in the same order give the same model.
/// Throws Cancelled soon after a stop, and Error if the trainer fails or either class has no occurrence.
OccurrenceModel trainOccurrenceModel(std::span<const CodedOccurrences> documents, const WordVectors& vectors,
                                     const std::stop_token& stop = {});

} // namespace winnow
