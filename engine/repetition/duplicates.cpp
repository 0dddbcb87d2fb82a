#include "engine/repetition/duplicates.h"

#include "engine/repetition/sketch.h"

#include <algorithm>
#include <numeric>
#include <unordered_map>

namespace winnow {
namespace {

constexpr int agreementNeeded = 44;

bool areAlike(const Sketch& a, const Sketch& b)
{
    return std::inner_product(a.begin(), a.end(), b.begin(), 0, std::plus(), std::equal_to()) >= agreementNeeded;
}

} // namespace

std::vector<std::pair<size_t, size_t>> nearDuplicates(std::span<const Tokens> documents)
{
    std::vector<std::pair<size_t, Sketch>> sketches;
    for (size_t place = 0; place < documents.size(); ++place) {
        std::vector<std::uint32_t> runs;
        addRuns(runs, tokensIn(documents[place], spanOf(documents[place], Field::Body)));
        if (!runs.empty())
            sketches.emplace_back(place, sketchOf(runs));
    }

    std::vector<std::pair<size_t, size_t>> pairs;
    for (size_t band = 0; band < Sketch().size(); band += bandWidth) {
        std::unordered_map<Fingerprint, size_t> latest;
        for (size_t i = 0; i < sketches.size(); ++i) {
            const auto& [place, sketch] = sketches[i];
            const size_t other = std::exchange(latest.try_emplace(bandOf(sketch, band), i).first->second, i);
            if (other != i && areAlike(sketch, sketches[other].second))
                pairs.emplace_back(sketches[other].first, place);
        }
    }
    return pairs;
}

} // namespace winnow
