#pragma once

#include "engine/occurrence/network.h"

#include <stop_token>

namespace winnow {

/// Runs winnow-trainer and waits for its answer. Ends it and throws Cancelled on a stop; throws Error if it fails.
Trained runTrainer(const Examples& examples, const std::stop_token& stop);

} // namespace winnow
