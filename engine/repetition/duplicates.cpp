#include "engine/repetition/duplicates.h"

#include "engine/repetition/fingerprint.h"

#include <algorithm>
#include <numeric>
#include <unordered_map>

namespace winnow {
namespace {

constexpr size_t runLength = 3;
constexpr size_t bandWidth = 4;
constexpr int agreementNeeded = 44;

/// MinHash: two texts agree in about the same share of these as of their runs of words.
using Sketch = std::array<std::uint32_t, 64>;

constexpr Sketch multipliers = [] {
    Sketch odd{};
    for (std::uint64_t state = 1; std::uint32_t& one : odd)
        one = std::uint32_t((state = state * 6364136223846793005 + 1442695040888963407) >> 32) | 1;
    return odd;
}();

Sketch sketchOf(Tokens words)
{
    Sketch sketch;
    sketch.fill(~0U);
    const size_t length = std::min(runLength, words.size());
    for (size_t first = 0; first + length <= words.size(); ++first) {
        const auto run = std::uint32_t(fingerprintOf(words.subspan(first, length)));
        for (size_t i = 0; i < sketch.size(); ++i)
            sketch[i] = std::min(sketch[i], run * multipliers[i]);
    }
    return sketch;
}

bool areAlike(const Sketch& a, const Sketch& b)
{
    return std::inner_product(a.begin(), a.end(), b.begin(), 0, std::plus(), std::equal_to()) >= agreementNeeded;
}

} // namespace

std::vector<std::pair<size_t, size_t>> nearDuplicates(std::span<const Tokens> documents)
{
    std::vector<std::pair<size_t, Sketch>> sketches;
    for (size_t place = 0; place < documents.size(); ++place)
        if (const Tokens body = tokensIn(documents[place], spanOf(documents[place], Field::Body)); !body.empty())
            sketches.emplace_back(place, sketchOf(body));

    std::vector<std::pair<size_t, size_t>> pairs;
    for (size_t band = 0; band < multipliers.size(); band += bandWidth) {
        std::unordered_map<Fingerprint, size_t> latest;
        for (size_t i = 0; i < sketches.size(); ++i) {
            const auto& [place, sketch] = sketches[i];
            const Fingerprint key = std::accumulate(&sketch[band], &sketch[band] + bandWidth, Fingerprint(),
                                                    [](Fingerprint sum, auto part) { return scrambled(sum + part); });
            const size_t other = std::exchange(latest.try_emplace(key, i).first->second, i);
            if (other != i && areAlike(sketch, sketches[other].second))
                pairs.emplace_back(sketches[other].first, place);
        }
    }
    return pairs;
}

} // namespace winnow
