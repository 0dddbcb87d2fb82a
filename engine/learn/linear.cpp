#include "engine/learn/linear.h"

#include "engine/text/error.h"

#include <algorithm>
#include <numeric>
#include <random>

namespace winnow {
namespace {

constexpr int passLimit = 100;
constexpr double tolerance = 0.02;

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

template <auto bestShare>
LinearModel fit(std::span<const WeightedExample> examples, size_t dimensions, const std::stop_token& stop)
{
    LinearModel model{std::vector<float>(dimensions)};
    std::vector<double> lengths; // Squared, with the bias as one more component.
    for (const WeightedExample& example : examples)
        lengths.push_back(std::accumulate(example.vector.begin(), example.vector.end(), 1.0,
                                          [](double sum, Component part) { return sum + part.value * part.value; }));
    std::vector<double> shares(examples.size());
    std::vector<size_t> order(examples.size());
    std::iota(order.begin(), order.end(), 0);
    std::mt19937 random;

    double largestMove = 1;
    for (int pass = 0; pass < passLimit && largestMove > tolerance; ++pass) {
        throwIfStopped(stop);
        largestMove = 0;
        for (size_t left = order.size(); left > 0; --left) {
            std::swap(order[left - 1], order[random() % left]); // Unlike std::shuffle, the same on every platform.
            const size_t i = order[left - 1];
            const WeightedExample& example = examples[i];
            const double sign = example.positive ? 1 : -1;
            const double share = bestShare(sign * model.margin(example.vector), lengths[i] * example.cost, shares[i]);
            const auto step = float(sign * example.cost * (share - shares[i]));
            shares[i] = share;
            for (const auto [index, value] : example.vector)
                model.weights[index] += step * value;
            model.bias += step;
            largestMove = std::max(largestMove, std::abs(step) * lengths[i]);
        }
    }
    return model;
}

} // namespace

float LinearModel::margin(const SparseVector& vector) const
{
    float sum = bias;
    for (const auto [index, value] : vector)
        sum += weights[index] * value;
    return sum;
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
