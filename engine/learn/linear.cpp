#include "engine/learn/linear.h"

#include "engine/text/error.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <random>

namespace winnow {
namespace {

constexpr int passLimit = 200;
/// A fit is done when no example's step moves its own margin further than this.
constexpr double tolerance = 0.02;
/// A step that would move it less is not worth the writing.
constexpr double leastMove = tolerance / 10;

/// Solves `t + margin + length * cost * (logistic(t) - share) = 0`, the condition for one example's dual variable,
/// `cost * logistic(t)`, to be optimal while the others stay put. Returns logistic(t).
double logisticShare(double margin, double lengthTimesCost, double share)
{
    double low = -margin - lengthTimesCost * (1 - share);
    double high = -margin + lengthTimesCost * share;
    for (double t = -margin;;) {
        const double next = 1 / (1 + std::exp(-t));
        const double residual = t + margin + lengthTimesCost * (next - share);
        if (std::abs(residual) < 1e-4 || high - low < 1e-7)
            return next;
        (residual > 0 ? high : low) = t;
        const double newton = t - residual / (1 + lengthTimesCost * next * (1 - next));
        t = newton > low && newton < high && std::abs(newton - t) < (high - low) / 2 ? newton : (low + high) / 2;
    }
}

/// The same for the squared hinge loss, whose dual variable is `cost` times a share that has no upper bound.
double hingeShare(double margin, double lengthTimesCost, double share)
{
    return std::max(0.0, share - (margin - 1 + share / 2) / (lengthTimesCost + 0.5));
}

float squaredLength(const SparseVector& vector)
{
    return std::transform_reduce(vector.begin(), vector.end(), 0.0F, std::plus(),
                                 [](Component part) { return part.value * part.value; });
}

template <auto bestShare>
LinearModel fit(std::span<const WeightedExample> examples, size_t dimensions, const std::stop_token& stop)
{
    LinearModel model{std::vector<float>(dimensions)};
    const auto add = [&model](const WeightedExample& example, double share) {
        const auto step = float((example.positive ? share : -share) * example.cost);
        for (const auto [index, value] : example.vector)
            model.weights[index] += step * value;
        model.bias += step;
    };
    std::vector<double> lengths; // Squared, with the bias as one more component.
    for (const WeightedExample& example : examples) {
        lengths.push_back(squaredLength(example.vector) + 1);
        model.shares.push_back(example.share);
        if (example.share > 0)
            add(example, example.share);
    }
    std::vector<size_t> order(examples.size());
    std::iota(order.begin(), order.end(), 0);
    std::mt19937 random;

    // An example that stays put is passed over until the rest have settled. Only a pass over all can end the fit.
    size_t active = order.size();
    for (int pass = 0; pass < passLimit; ++pass) {
        throwIfStopped(stop);
        const bool isWhole = active == order.size();
        double largestMove = 0;
        for (size_t left = active; left > 0; --left) {
            std::swap(order[left - 1], order[random() % left]); // Unlike std::shuffle, the same on every platform.
            const size_t i = order[left - 1];
            const WeightedExample& example = examples[i];
            const double margin = (example.positive ? 1 : -1) * model.margin(example.vector);
            const double reach = lengths[i] * example.cost;
            const double change = bestShare(margin, reach, model.shares[i]) - model.shares[i];
            if (const double move = std::abs(change) * reach; move > leastMove) {
                add(example, change);
                model.shares[i] += change;
                largestMove = std::max(largestMove, move);
            } else {
                std::swap(order[left - 1], order[--active]);
            }
        }
        if (largestMove <= tolerance && isWhole)
            break;
        if (largestMove <= tolerance)
            active = order.size();
    }
    return model;
}

} // namespace

SparseVector unitLength(SparseVector vector)
{
    if (const float squares = squaredLength(vector); squares > 0)
        for (const float scale = 1 / std::sqrt(squares); Component & part : vector)
            part.value *= scale;
    return vector;
}

float LinearModel::margin(const SparseVector& vector) const
{
    return std::transform_reduce(vector.begin(), vector.end(), bias, std::plus(),
                                 [this](Component part) { return weights[part.index] * part.value; });
}

void balanceClasses(std::span<WeightedExample> examples, double meanCost)
{
    std::array<double, 2> totals{};
    for (const WeightedExample& example : examples)
        totals[example.positive] += example.cost;
    for (WeightedExample& example : examples)
        if (example.cost > 0)
            example.cost *= meanCost * (totals[0] + totals[1]) / (2 * totals[example.positive]);
}

LinearModel fitLogistic(std::span<const WeightedExample> examples, size_t dimensions, const std::stop_token& stop)
{
    return fit<logisticShare>(examples, dimensions, stop);
}

LinearModel fitSvm(std::span<const WeightedExample> examples, size_t dimensions, const std::stop_token& stop)
{
    return fit<hingeShare>(examples, dimensions, stop);
}

} // namespace winnow
