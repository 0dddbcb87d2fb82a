#pragma once

#include "engine/index/index.h"
#include "engine/repetition/fingerprint.h"

#include <unordered_set>

namespace winnow {

/// The footers, disclaimers and signatures of a collection: sentences that are added by habit beneath unrelated
/// messages. It never changes, so any thread may use it.
class Boilerplate {
public:
    /// Throws Cancelled soon after a stop.
    Boilerplate(const Index& index, const std::stop_token& stop);
    /// One that was found before, from its sentences().
    explicit Boilerplate(std::span<const Fingerprint> sentences) : m_sentences(sentences.begin(), sentences.end()) {}

    std::vector<Fingerprint> sentences() const { return {m_sentences.begin(), m_sentences.end()}; }

    /// Where a document of that index has boilerplate: in order, and only in the body.
    std::vector<Span> passages(Tokens tokens) const;
    /// The rest of its body, in order.
    std::vector<Span> remainder(Tokens tokens) const;

private:
    std::unordered_set<Fingerprint> m_sentences;
};

} // namespace winnow
