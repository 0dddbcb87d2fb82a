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

/// The vector scaled to length 1, unless it has none.
SparseVector unitLength(SparseVector vector);

struct WeightedExample {
    SparseVector vector;
    bool positive = false;
    double cost = 1;  ///< What its loss counts for, against half the squared length of the weights.
    double share = 0; ///< Where the solver starts. Its share in an earlier, similar fit saves most of the passes.
};

struct LinearModel {
    std::vector<float> weights;
    float bias = 0;
    std::vector<double> shares; ///< By example: the weights are the sum of the signed vectors, times cost and share.

    float margin(const SparseVector& vector) const;
};

inline float logistic(float margin)
{
    return 1 / (1 + std::exp(-margin));
}

/// Gives each class half of the whole cost, so that an example of cost 1 has `meanCost` on average.
void balanceClasses(std::span<WeightedExample> examples, double meanCost);

/// Fits L2-regularised logistic regression by dual coordinate descent. The same examples give the same model.
LinearModel fitLogistic(std::span<const WeightedExample> examples, size_t dimensions, const std::stop_token& stop = {});
/// Likewise a linear support vector machine, with the squared hinge loss.
LinearModel fitSvm(std::span<const WeightedExample> examples, size_t dimensions, const std::stop_token& stop = {});

} // namespace winnow
