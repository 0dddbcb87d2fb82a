#pragma once

#include "engine/occurrence/network.h"

#include <memory>

namespace winnow {

/// The windows of a few documents, each window filled out with blanks to the same length.
struct Batch {
    std::int64_t length = 0;
    std::vector<std::int64_t> words;     ///< Rows of the embedding, window after window.
    std::vector<std::int64_t> documents; ///< By window: its document's place in `targets`.
    std::vector<float> targets;          ///< By document: the probability that it should get.
    std::vector<float> weights;          ///< By document, then by member: what its loss counts for.
};

/// A Network in training, on the calling thread alone. This is the only door to libtorch.
class Cnn {
public:
    /// A committee of `memberCount`, over word vectors that stay as they are.
    explicit Cnn(const std::vector<float>& embedding);
    /// The published network: one member, which learns its own embedding and starts as Keras would start it.
    Cnn(std::size_t rows, double dropout);
    ~Cnn();

    /// Takes one step of Adam on the multi-instance loss, and shrinks every weight by the fraction `decay`.
    void learn(const Batch& batch, double rate, double decay);

    /// By window.
    std::vector<float> logOdds(const Batch& batch) const;
    Network network() const;

private:
    struct State;
    std::unique_ptr<State> m_state;
};

} // namespace winnow
