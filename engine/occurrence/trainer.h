#pragma once

#include "engine/occurrence/training.h"

namespace winnow {

/// Runs winnow-trainer and waits for its answer. Ends it and throws Cancelled on a stop; throws Error if it fails.
Trained runTrainer(const Examples& examples, const QStringList& options, const std::stop_token& stop);

/// The trainer's network as a model. Throws Error unless it scores `first`, the first example, as libtorch did.
OccurrenceModel foldChecked(WordRows rows, Trained trained, const CodedOccurrences& first, int radius = windowRadius);

} // namespace winnow
