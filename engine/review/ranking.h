#pragma once

#include "engine/learn/features.h"
#include "engine/store/coding.h"

namespace winnow {

/// Seeds count for nothing once a matter has this many positives of its own.
inline constexpr int positivesThatReplaceSeeds = 50;

/// What a ranking learns from.
struct Teaching {
    std::vector<Label> labels;
    DocumentSet collection; ///< Its documents that have no label stand in for the negative class.
    /// Examples that are not this matter's coding, each with its cost in documents.
    std::shared_ptr<const std::vector<WeightedExample>> seeds;

    bool operator==(const Teaching&) const = default;
};

struct Ranking {
    /// By document, from 0 to 1; one with no words has 0. Empty until there is a positive label or seed.
    std::vector<float> scores;
    LinearModel model;
    Teaching teaching;
};

/// Trains on the teaching and scores every document. `before`, a ranking from nearly the same teaching, makes it
/// faster. The same arguments give the same scores.
Ranking rankDocuments(const Features& features, Teaching teaching, const Ranking* before = nullptr,
                      const std::stop_token& stop = {});

} // namespace winnow
