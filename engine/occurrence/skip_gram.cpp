#include "engine/occurrence/skip_gram.h"

#include "engine/text/error.h"
#include "engine/text/vectorised.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <random>

namespace winnow {
namespace {

constexpr size_t reach = 10;
constexpr size_t decoyCount = 5;
constexpr size_t decoyPoolSize = 1 << 18;
constexpr float startingRate = 0.05F;
/// Words that make up more than this share of the text are often passed over.
constexpr double commonShare = 3e-4;

struct alignas(64) WordVector : std::array<float, vectorWidth> {};
/// A word, then decoys that its neighbours learn to tell it from.
using Candidates = std::array<WordVector, 1 + decoyCount>;

/// Adds in a fixed order that suits every vector width.
[[gnu::always_inline]] inline float dot(const WordVector& a, const WordVector& b)
{
    std::array<float, 16> lanes{};
#pragma GCC unroll 8
    for (size_t first = 0; first < vectorWidth; first += lanes.size())
        for (size_t lane = 0; lane < lanes.size(); ++lane)
            lanes[lane] += a[first + lane] * b[first + lane];
    std::array<float, 4> quarters;
    for (size_t lane = 0; lane < quarters.size(); ++lane)
        quarters[lane] = (lanes[lane] + lanes[lane + 4]) + (lanes[lane + 8] + lanes[lane + 12]);
    return (quarters[0] + quarters[2]) + (quarters[1] + quarters[3]);
}

WINNOW_VECTORISED void learnToPick(WordVector& neighbour, Candidates& candidates, float rate)
{
    const WordVector before = neighbour;
    std::array<float, 1 + decoyCount> steps;
    for (size_t i = 0; i < steps.size(); ++i)
        steps[i] = dot(before, candidates[i]);
    for (size_t i = 0; i < steps.size(); ++i)
        steps[i] = rate * (float(i == 0) - 1 / (1 + std::exp(-steps[i])));
    WordVector after = before;
    for (size_t i = 0; i < steps.size(); ++i)
#pragma GCC unroll 8
        for (size_t dimension = 0; dimension < vectorWidth; ++dimension) {
            after[dimension] += steps[i] * candidates[i][dimension];
            candidates[i][dimension] += steps[i] * before[dimension];
        }
    neighbour = after;
}

/// Rows in proportion to their counts to the power 3/4.
std::vector<Row> decoyPool(std::span<const double> counts)
{
    double total = 0;
    for (const double count : counts)
        total += std::pow(count, 0.75);
    std::vector<Row> pool;
    for (size_t row = 0; row < counts.size(); ++row)
        if (counts[row] > 0)
            pool.insert(pool.end(), size_t(std::ceil(std::pow(counts[row], 0.75) / total * decoyPoolSize)), Row(row));
    return pool;
}

std::vector<float> centredUnits(std::span<WordVector> words)
{
    WordVector mean{};
    for (const WordVector& word : words.subspan(1))
        for (size_t dimension = 0; dimension < vectorWidth; ++dimension)
            mean[dimension] += word[dimension] / float(words.size());
    std::vector<float> embedding(vectorWidth);
    for (WordVector& word : words.subspan(1)) {
        std::ranges::transform(word, mean, word.begin(), std::minus());
        for (const float length = std::sqrt(dot(word, word)); const float value : word)
            embedding.push_back(value / length);
    }
    return embedding;
}

} // namespace

std::vector<float> skipGram(std::span<const std::vector<Row>> texts, size_t rows, size_t passes,
                            const std::stop_token& stop)
{
    std::vector<double> counts(rows);
    for (const std::vector<Row>& text : texts)
        for (const Row row : text)
            ++counts[row];
    const double commonCount = commonShare * std::reduce(counts.begin(), counts.end());
    const std::vector<Row> decoys = decoyPool(counts);

    std::mt19937 random;
    const auto fraction = [&] { return double(random()) / double(std::mt19937::max()); };
    std::vector<WordVector> words(rows);
    std::vector<WordVector> contexts(rows);
    for (WordVector& word : words)
        std::ranges::generate(word, [&] { return float((fraction() - 0.5) / vectorWidth); });

    std::vector<Row> text;
    for (size_t step = 0, steps = passes * texts.size(); step < steps; ++step) {
        throwIfStopped(stop);
        text.clear();
        std::ranges::copy_if(texts[step % texts.size()], std::back_inserter(text),
                             [&](Row row) { return fraction() < std::sqrt(commonCount / counts[row]); });
        const float rate = startingRate * (1 - float(step) / float(steps));
        for (size_t centre = 0; centre < text.size(); ++centre) {
            // All of a word's neighbours share its decoys, which so stay in the cache.
            std::array<Row, 1 + decoyCount> chosen{text[centre]};
            std::generate(chosen.begin() + 1, chosen.end(), [&] { return decoys[random() % decoys.size()]; });
            Candidates candidates;
            std::ranges::transform(chosen, candidates.begin(), [&](Row row) { return contexts[row]; });
            const size_t distance = 1 + random() % reach;
            for (size_t i = centre - std::min(centre, distance); i < std::min(text.size(), centre + distance + 1); ++i)
                if (i != centre)
                    learnToPick(words[text[i]], candidates, rate);
            for (size_t i = chosen.size(); i-- > 0;)
                contexts[chosen[i]] = candidates[i];
        }
    }
    return centredUnits(words);
}

} // namespace winnow
