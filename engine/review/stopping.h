#pragma once

#include <optional>
#include <vector>

namespace winnow {

/// Whether each document that a best-first queue served was positive, in the order served.
using Finds = std::vector<bool>;

/// Cormack and Grossman's knee: where the gain curve is furthest above the line between its ends.
struct Knee {
    static constexpr int leastServed = 1000;

    int place = 0;     ///< How many documents had been served there.
    double ratio = 0;  ///< Of the slope before it to the slope after it.
    double needed = 0; ///< The ratio at which their rule stops.
    bool isReached = false;
};

Knee kneeOf(const Finds& finds);

/// Callaghan and Müller-Hansen's test. Takes each latest run of documents for a random sample of what was then left,
/// and returns the least chance that it would have had so few positives if recall were below the target.
double chanceOfMissingRecall(const Finds& finds, int left, double target);

/// A review is taken to be worth going on with while more than this share of what it serves is positive.
inline constexpr double worthwhileRate = 0.05;

/// How many more documents the queue will serve before its rate falls to worthwhileRate, if it goes on falling as a
/// power of the number served. None until it has begun to fall.
std::optional<int> documentsToGo(const Finds& finds, int left);

} // namespace winnow
