#pragma once

#include "engine/occurrence/model.h"

#include <stop_token>

namespace winnow {

/// A coded document and where the terms occur in it.
struct CodedOccurrences {
    Tokens tokens;
    std::vector<Span> occurrences;
    bool positive = false;
};

/// The fewest documents of each class from which scores mean something.
inline constexpr int examplesNeeded = 10;

/// Trains a model in winnow-trainer and waits for it. The same documents in the same order give the same model.
/// Throws Cancelled soon after a stop, and Error if the trainer fails or either class has no occurrence.
OccurrenceModel trainOccurrenceModel(std::span<const CodedOccurrences> documents, std::stop_token stop);

} // namespace winnow
