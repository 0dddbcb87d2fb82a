#include "app/trainer/cnn.h"

#include <ATen/CPUGeneratorImpl.h>
#include <ATen/Context.h>
#include <ATen/Parallel.h>
#include <ATen/TensorOperators.h>
#include <ATen/core/Tensor.h>
#include <ATen/ops/binary_cross_entropy_with_logits.h>
#include <ATen/ops/conv2d.h>
#include <ATen/ops/embedding.h>
#include <ATen/ops/max_pool2d.h>
#include <ATen/ops/randn.h>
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

} // namespace

struct Cnn::State {
    at::Generator random = at::detail::createCPUGenerator(1);
    double dropout;
    Parameter embedding;
    Parameter kernel;
    Parameter output{uniform({filters}, std::sqrt(6.0 / (filters + 1)))};
    Parameter biases{at::zeros({filters + 1})};

    State(std::int64_t rows, std::int64_t width, double dropout)
        : dropout(dropout), embedding(uniform({rows, width}, 0.05).index_fill_(0, at::zeros({1}, at::kLong), 0)),
          kernel(uniform({filters, 1, 2, width}, std::sqrt(3.0 / double(width + filters))))
    {
    }

    at::Tensor uniform(at::IntArrayRef sizes, double limit) { return at::zeros(sizes).uniform_(-limit, limit, random); }

    /// Channels come last in memory, which is libtorch's fast path.
    at::Tensor pairs(const Batch& batch) const
    {
        const at::Tensor words = at::tensor(batch.words).view({-1, 1, batch.length});
        const at::Tensor embedded = at::embedding(embedding.value(), words, blankRow).permute({0, 3, 1, 2});
        return at::conv2d(embedded, kernel.value().permute({0, 3, 1, 2}), biases.value().slice(0, 0, filters));
    }

    at::Tensor logOdds(const at::Tensor& pairs) const
    {
        const at::Tensor pooled = at::max_pool2d(pairs, {1, pairs.size(3)}).reshape({-1, filters}).relu();
        return pooled.mv(output.value()) + biases.value()[filters];
    }
};

Cnn::Cnn(std::size_t rows, std::size_t width, double dropout)
{
    at::set_num_threads(1);
    // The moments of rare words dwindle to denormal numbers, which are very slow.
    at::globalContext().setFlushDenormal(true);
    m_state = std::make_unique<State>(std::int64_t(rows), std::int64_t(width), dropout);
}

Cnn::~Cnn() = default;

void Cnn::learn(const Batch& batch, double rate, double decay)
{
    State& state = *m_state;
    const at::Tensor pairs = state.pairs(batch);
    const at::Tensor kept = at::zeros_like(pairs).uniform_(0, 1, state.random).ge_(state.dropout) / (1 - state.dropout);
    const at::Tensor windows = state.logOdds(pairs * kept);

    // A document's odds are the mean of its windows' odds, which its best windows dominate. A positive document so
    // raises only those, while a negative one lowers any that is high: a footer found in both kinds ends up low.
    const at::Tensor targets = at::tensor(batch.targets);
    const at::Tensor owners = at::tensor(batch.documents);
    const at::Tensor sums = at::zeros(targets.sizes(), at::kDouble).index_add(0, owners, windows.to(at::kDouble).exp());
    const at::Tensor documents = (sums / owners.bincount()).log().to(at::kFloat);
    at::binary_cross_entropy_with_logits(documents, targets).backward();

    for (Parameter* parameter : {&state.embedding, &state.kernel, &state.output, &state.biases})
        parameter->step(rate, decay);
}

std::vector<float> Cnn::logOdds(const Batch& batch) const
{
    return numbersOf(m_state->logOdds(m_state->pairs(batch)));
}

Network Cnn::network() const
{
    return {numbersOf(m_state->embedding.value()), numbersOf(m_state->kernel.value()),
            numbersOf(m_state->output.value()), numbersOf(m_state->biases.value())};
}

} // namespace winnow
