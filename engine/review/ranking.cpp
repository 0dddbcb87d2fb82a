#include "engine/review/ranking.h"

#include "engine/learn/sampling.h"

namespace winnow {
namespace {

/// Most of a collection is not responsive, so random uncoded documents stand in for it, at a discount.
constexpr size_t presumedCount = 300;
constexpr double presumedWeight = 0.3;
/// The mean cost of an example: higher fits the coding more closely.
constexpr double cost = 3;

} // namespace

std::vector<float> rankDocuments(const Features& features, std::span<const Label> labels, const std::stop_token& stop)
{
    if (std::ranges::none_of(labels, &Label::positive))
        return {};

    std::vector<WeightedExample> examples;
    DocumentSet uncoded(features.size(), true);
    for (const Label& label : labels) {
        examples.push_back({features.vector(label.document), label.positive});
        uncoded.clearBit(label.document);
    }
    // A fresh draw each round, so that no responsive document stays presumed against.
    const size_t presumed = std::min(presumedCount, size_t(uncoded.count(true) + 1) / 2);
    for (const DocumentNumber document : drawAtRandom(uncoded, presumed, quint32(labels.size())))
        examples.push_back({features.vector(document), false, presumedWeight});

    std::array<double, 2> totals{}; // Each class gets half of the whole cost.
    for (const WeightedExample& example : examples)
        totals[example.positive] += example.cost;
    for (WeightedExample& example : examples)
        example.cost *= cost * (totals[0] + totals[1]) / (2 * totals[example.positive]);

    std::vector<float> scores = features.margins(fitLogistic(examples, Features::dimensions, stop));
    std::ranges::transform(scores, scores.begin(), logistic);
    return scores;
}

} // namespace winnow
