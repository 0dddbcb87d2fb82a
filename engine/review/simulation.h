#pragma once

#include "engine/index/families.h"
#include "engine/review/ranking.h"

namespace winnow {

struct Simulation {
    std::vector<Label> truth;          ///< The documents to review, and their answers.
    std::vector<DocumentNumber> first; ///< Those coded before the queue serves any.
    int batch = 1;                     ///< Documents coded between rounds of training.
    double until = 1;                  ///< The recall at which to stop.
    std::shared_ptr<const std::vector<WeightedExample>> seeds;
};

/// Runs a best-first queue against known answers. Returns the documents in the order coded.
std::vector<DocumentNumber> simulate(const Simulation& simulation, const Features& features, const Families& families,
                                     const std::stop_token& stop = {});

} // namespace winnow
