#include "app/trainer/cnn.h"

#include <ATen/CPUGeneratorImpl.h>
#include <ATen/Context.h>
#include <ATen/Parallel.h>
#include <ATen/TensorOperators.h>
#include <ATen/core/Tensor.h>
#include <ATen/ops/arange.h>
#include <ATen/ops/binary_cross_entropy_with_logits.h>
#include <ATen/ops/conv2d.h>
#include <ATen/ops/embedding.h>
#include <ATen/ops/embedding_bag.h>
#include <ATen/ops/max_pool2d_with_indices.h>
#include <ATen/ops/stack.h>
#include <ATen/ops/tensor.h>
#include <ATen/ops/zeros.h>
#include <ATen/ops/zeros_like.h>
#include <c10/core/GradMode.h>
#include <cmath>

namespace winnow {
namespace {

constexpr auto filters = std::int64_t(filterCount);

/// Weights, with the running moments of their gradient that Adam keeps.
class Parameter {
public:
    explicit Parameter(const at::Tensor& initial)
        : m_value(initial.requires_grad_()), m_mean(at::zeros_like(initial)), m_square(at::zeros_like(initial))
    {
    }

    const at::Tensor& value() const { return m_value; }

    /// Follows the gradient of the last backward pass, and clears it.
    void step(double rate, double decay)
    {
        const c10::NoGradGuard untracked;
        const at::Tensor& gradient = m_value.grad();
        ++m_steps;
        m_mean.lerp_(gradient, 0.1);
        m_square.mul_(0.999).addcmul_(gradient, gradient, 0.001);
        const double correction = std::sqrt(1 - std::pow(0.999, m_steps)) / (1 - std::pow(0.9, m_steps));
        m_value.mul_(1 - decay);
        m_value.addcdiv_(m_mean, m_square.add(1e-12).sqrt_(), -rate * correction);
        m_value.mutable_grad().reset();
    }

private:
    at::Tensor m_value;
    at::Tensor m_mean;
    at::Tensor m_square;
    int m_steps = 0;
};

std::vector<float> numbersOf(const at::Tensor& tensor)
{
    const at::Tensor flat = tensor.detach().contiguous();
    return {flat.data_ptr<float>(), flat.data_ptr<float>() + flat.numel()};
}

at::Generator prepareLibrary()
{
    at::set_num_threads(1);
    // The moments of rare words dwindle to denormal numbers, which are very slow.
    at::globalContext().setFlushDenormal(true);
    return at::detail::createCPUGenerator(1);
}

at::Tensor uniform(at::IntArrayRef sizes, double limit, const at::Generator& random)
{
    return at::zeros(sizes).uniform_(-limit, limit, random);
}

at::Tensor wordsOf(const Batch& batch)
{
    return at::tensor(batch.words).view({-1, batch.length});
}

/// By window and filter: its largest value, and the position of the pair that gave it.
std::pair<at::Tensor, at::Tensor> pool(const at::Tensor& pairs)
{
    const auto [values, positions] = at::max_pool2d_with_indices(pairs, {1, pairs.size(3)});
    return {values.reshape({-1, filters}), positions.reshape({-1, filters})};
}

/// A document's odds are the sum of its windows' odds, which its best windows dominate. A positive document so raises
/// only those, while a negative one lowers any that is high: a footer found in both kinds ends up low.
at::Tensor multiInstanceLoss(const at::Tensor& logOdds, const Batch& batch)
{
    const at::Tensor weights = at::tensor(batch.weights).view({-1, logOdds.size(1)});
    const at::Tensor odds = at::zeros(weights.sizes(), at::kDouble)
                                .index_add(0, at::tensor(batch.documents), logOdds.to(at::kDouble).exp());
    const at::Tensor targets = at::tensor(batch.targets).unsqueeze(1).expand_as(odds);
    return at::binary_cross_entropy_with_logits(odds.log().to(at::kFloat), targets, weights);
}

} // namespace

struct Cnn::State {
    at::Generator random;
    std::int64_t members;
    double dropout;
    Parameter embedding;
    Parameter kernel;
    Parameter output;
    Parameter biases{at::zeros({filters + 1})};

    /// Each filter's value for each pair of neighbours. Channels come last in memory, which is libtorch's fast path.
    at::Tensor pairs(const at::Tensor& words) const
    {
        const at::Tensor embedded = at::embedding(embedding.value(), words.unsqueeze(1), blankRow);
        return at::conv2d(embedded.permute({0, 3, 1, 2}), kernel.value().permute({0, 3, 1, 2}));
    }

    /// By window and member.
    at::Tensor logOdds(const at::Tensor& pooled) const
    {
        return (pooled.relu() * output.value()).view({-1, members, filters / members}).sum(2) + biases.value()[filters];
    }

    at::Tensor filterBiases() const { return biases.value().slice(0, 0, filters); }

    void findAllGradients(const Batch& batch)
    {
        const at::Tensor values = pairs(wordsOf(batch)) + filterBiases().view({filters, 1, 1});
        const at::Tensor kept = at::zeros_like(values).uniform_(0, 1, random).ge_(dropout) / (1 - dropout);
        multiInstanceLoss(logOdds(pool(values * kept).first), batch).backward();
    }

    /// Only the pair that gave a filter its largest value has a gradient. With the embedding fixed, adding up those
    /// pairs' vectors is all that is needed, and is far less work than the convolution's backward pass.
    void findFilterGradients(const Batch& batch) const
    {
        const at::Tensor words = wordsOf(batch);
        const auto [pooled, positions] = [&] {
            const c10::NoGradGuard untracked;
            return pool(pairs(words));
        }();
        multiInstanceLoss(logOdds(pooled.requires_grad_() + filterBiases()), batch).backward();

        const at::Tensor winners = at::stack({words.gather(1, positions).t(), words.gather(1, positions + 1).t()}, 1);
        const at::Tensor gradients = at::stack({pooled.grad().t(), pooled.grad().t()}, 1);
        const at::Tensor starts = at::arange(2 * filters, at::kLong) * words.size(0);
        const auto sums = at::embedding_bag(embedding.value().detach(), winners.flatten(), starts, false, 0, false,
                                            gradients.flatten());
        kernel.value().mutable_grad() = std::get<0>(sums).view_as(kernel.value());
    }
};

Cnn::Cnn(const std::vector<float>& embedding)
{
    constexpr auto width = std::int64_t(vectorWidth);
    const at::Generator random = prepareLibrary();
    m_state.reset(new State{random, memberCount, 0, Parameter(at::tensor(embedding).view({-1, width}).detach()),
                            Parameter(uniform({filters, 1, 2, width}, 0.5, random)),
                            Parameter(uniform({filters}, 0.2, random))});
}

Cnn::Cnn(std::size_t rows, double dropout)
{
    constexpr std::int64_t width = 100;
    const at::Generator random = prepareLibrary();
    const at::Tensor embedding = uniform({std::int64_t(rows), width}, 0.05, random);
    embedding[blankRow].zero_();
    m_state.reset(new State{random, 1, dropout, Parameter(embedding),
                            Parameter(uniform({filters, 1, 2, width}, std::sqrt(3.0 / (width + filters)), random)),
                            Parameter(uniform({filters}, std::sqrt(6.0 / (filters + 1)), random))});
}

Cnn::~Cnn() = default;

void Cnn::learn(const Batch& batch, double rate, double decay)
{
    State& state = *m_state;
    if (state.members == 1) {
        state.findAllGradients(batch);
        state.embedding.step(rate, decay);
    } else {
        state.findFilterGradients(batch);
    }
    for (Parameter* parameter : {&state.kernel, &state.output, &state.biases})
        parameter->step(rate, decay);
}

std::vector<float> Cnn::logOdds(const Batch& batch) const
{
    const State& state = *m_state;
    return numbersOf(state.logOdds(pool(state.pairs(wordsOf(batch))).first + state.filterBiases()).mean(1));
}

Network Cnn::network() const
{
    const State& state = *m_state;
    return {numbersOf(state.embedding.value()), numbersOf(state.kernel.value()),
            numbersOf(state.output.value() / state.members), numbersOf(state.biases.value())};
}

} // namespace winnow
