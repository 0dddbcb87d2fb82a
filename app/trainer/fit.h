#pragma once

#include "engine/occurrence/network.h"

namespace winnow {

/// Trains a network from a fixed seed. Throws unless the examples have documents of both classes.
Trained fit(const Examples& examples);

/// The same by the recipe of Chhatwal et al., for examples in which each window is a document.
Trained fitAsPublished(const Examples& examples, double dropout, int epochs);

} // namespace winnow
