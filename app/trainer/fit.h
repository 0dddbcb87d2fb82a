#pragma once

#include "engine/occurrence/network.h"

namespace winnow {

/// Trains a network from a fixed seed. Throws unless the examples have documents of both classes.
Trained fit(const Examples& examples);

} // namespace winnow
