#pragma once

#include "engine/index/families.h"
#include "engine/review/ranking.h"

namespace winnow {

struct Simulation {
    std::vector<Label> truth; ///< The documents to review, and their answers.
    std::vector<DocumentNumber> seeds;
    int batch = 1;    ///< Documents coded between rounds of training.
    double until = 1; ///< The recall at which to stop.
};

/// Runs the prioritized queue against known answers. Returns the documents in the order served, seeds first.
std::vector<DocumentNumber> simulate(const Simulation& simulation, const Features& features, const Families& families);

} // namespace winnow
