#include "engine/repetition/sketch.h"

#include "engine/text/vectorised.h"

#include <algorithm>
#include <numeric>

namespace winnow {
namespace {

constexpr size_t runLength = 3;

constexpr Sketch multipliers = [] {
    Sketch odd{};
    for (std::uint64_t state = 1; std::uint32_t& one : odd)
        one = std::uint32_t((state = state * 6364136223846793005 + 1442695040888963407) >> 32) | 1;
    return odd;
}();

WINNOW_VECTORISED Sketch leastOf(std::span<const std::uint32_t> runs)
{
    Sketch sketch;
    sketch.fill(~0U);
    for (const std::uint32_t run : runs)
        for (size_t i = 0; i < sketch.size(); ++i)
            sketch[i] = std::min(sketch[i], run * multipliers[i]);
    return sketch;
}

} // namespace

void addRuns(std::vector<std::uint32_t>& runs, Tokens words)
{
    const size_t length = std::min(runLength, words.size());
    for (size_t first = 0; length > 0 && first + length <= words.size(); ++first)
        runs.push_back(std::uint32_t(fingerprintOf(words.subspan(first, length))));
}

Sketch sketchOf(std::span<const std::uint32_t> runs)
{
    return leastOf(runs);
}

Fingerprint bandOf(const Sketch& sketch, size_t first)
{
    return std::accumulate(&sketch[first], &sketch[first] + bandWidth, Fingerprint(),
                           [](Fingerprint sum, auto part) { return scrambled(sum + part); });
}

} // namespace winnow
