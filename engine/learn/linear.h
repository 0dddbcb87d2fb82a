#pragma once

#include <cmath>
#include <cstdint>
#include <span>
#include <stop_token>
#include <vector>

namespace winnow {

struct Component {
    std::uint32_t index = 0;
    float value = 0;
};

using SparseVector = std::vector<Component>;

struct WeightedExample {
    SparseVector vector;
    bool positive = false;
    double cost = 1; ///< What its loss counts for, against half the squared length of the weights.
};

struct LinearModel {
    std::vector<float> weights;
    float bias = 0;

    float margin(const SparseVector& vector) const;
};

inline float logistic(float margin)
{
    return 1 / (1 + std::exp(-margin));
}

/// Fits L2-regularised logistic regression by dual coordinate descent. The same examples give the same model.
LinearModel fitLogistic(std::span<const WeightedExample> examples, size_t dimensions, const std::stop_token& stop = {});
/// Likewise a linear support vector machine, with the squared hinge loss.
LinearModel fitSvm(std::span<const WeightedExample> examples, size_t dimensions, const std::stop_token& stop = {});

} // namespace winnow
