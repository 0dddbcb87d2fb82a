#include "app/trainer/fit.h"

#include "app/trainer/cnn.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <random>
#include <stdexcept>

namespace winnow {
namespace {

using Random = std::mt19937;

constexpr std::size_t batchSize = 16; ///< In documents, half of each class.
constexpr std::size_t marksPerBatch = 2;
/// On top of one pass through the larger class.
constexpr std::size_t extraSteps = 900;
constexpr double startingRate = 0.02;
/// Weight decay, spread over the whole run so that long runs do not forget. It keeps little evidence from giving
/// confident scores.
constexpr double totalDecay = 2;
/// Blanking words teaches the network to score windows that it only partly knows.
constexpr double wordDropout = 0.15;
/// Coding has mistakes, so no document is taught as certain.
constexpr float codingDoubt = 0.02F;

/// Deals documents in a shuffled order, over and over.
class Deck {
public:
    void add(std::size_t document) { m_documents.push_back(document); }
    std::size_t size() const { return m_documents.size(); }

    std::size_t deal(Random& random)
    {
        const std::size_t next = m_dealt++ % m_documents.size();
        if (next == 0)
            std::shuffle(m_documents.begin(), m_documents.end(), random);
        return m_documents[next];
    }

private:
    std::vector<std::size_t> m_documents;
    std::size_t m_dealt = 0;
};

/// The documents' windows, each with a blank before it and at least two after.
Batch batchOf(const Examples& examples, const std::vector<std::size_t>& documents, float doubt = 0)
{
    Batch batch;
    std::vector<std::size_t> windows;
    for (const std::size_t document : documents) {
        for (auto window = examples.documentStarts[document]; window < examples.documentStarts[document + 1];
             ++window) {
            windows.push_back(window);
            batch.documents.push_back(std::int64_t(batch.targets.size()));
            const auto words = std::int64_t(examples.windowStarts[window + 1] - examples.windowStarts[window]);
            batch.length = std::max(batch.length, words + 3);
        }
        batch.targets.push_back(examples.positive[document] ? 1 - doubt : doubt);
    }
    batch.words.resize(windows.size() * std::size_t(batch.length), blankRow);
    const Row* words = examples.words.data();
    for (std::size_t i = 0; i < windows.size(); ++i)
        std::copy(words + examples.windowStarts[windows[i]], words + examples.windowStarts[windows[i] + 1],
                  &batch.words[i * std::size_t(batch.length) + 1]);
    return batch;
}

} // namespace

Trained fit(const Examples& examples)
{
    std::array<Deck, 2> classes;
    Deck marks;
    for (std::size_t i = 0; i < examples.positive.size(); ++i)
        (examples.heldOutFrom[i] == reviewersMark ? marks : classes[examples.positive[i]]).add(i);
    if (classes[0].size() == 0 || classes[1].size() == 0)
        throw std::runtime_error("it needs coded documents of both kinds.");

    Cnn cnn(examples.embedding);
    Random random(1);
    const std::size_t steps = extraSteps + std::max(classes[0].size(), classes[1].size()) * 2 / batchSize;
    for (std::size_t step = 0; step < steps; ++step) {
        std::vector<std::size_t> documents;
        for (std::size_t i = 0; i < batchSize; ++i)
            documents.push_back(classes[i % 2].deal(random));
        for (std::size_t i = 0; i < std::min(marksPerBatch, marks.size()); ++i)
            documents.push_back(marks.deal(random));

        Batch batch = batchOf(examples, documents, codingDoubt);
        for (const std::size_t document : documents)
            for (Member member = 0; member < memberCount; ++member)
                batch.weights.push_back(member == examples.heldOutFrom[document] ? 0 : 1);
        for (std::int64_t& word : batch.words)
            if (random() < Random::result_type(wordDropout * Random::max()))
                word = blankRow;
        const double remaining = 1 - double(step) / double(steps);
        cnn.learn(batch, startingRate * remaining, totalDecay * 2 * remaining / double(steps));
    }
    return {cnn.network(), cnn.logOdds(batchOf(examples, {0}))};
}

Trained fitAsPublished(const Examples& examples, double dropout, int epochs)
{
    constexpr std::size_t windowsPerStep = 32;
    constexpr double rate = 0.001;
    if (examples.words.empty())
        throw std::runtime_error("it needs coded documents of both kinds.");
    Cnn cnn(*std::max_element(examples.words.begin(), examples.words.end()) + std::size_t(1), dropout);
    Random random(1);
    std::vector<std::size_t> order(examples.positive.size());
    std::iota(order.begin(), order.end(), 0);
    for (int epoch = 0; epoch < epochs; ++epoch) {
        std::shuffle(order.begin(), order.end(), random);
        for (std::size_t first = 0; first < order.size(); first += windowsPerStep) {
            const std::size_t* next = &order[first];
            Batch batch = batchOf(examples, {next, next + std::min(windowsPerStep, order.size() - first)});
            batch.weights.assign(batch.targets.size(), 1);
            cnn.learn(batch, rate, 0);
        }
    }
    return {cnn.network(), cnn.logOdds(batchOf(examples, {0}))};
}

} // namespace winnow
