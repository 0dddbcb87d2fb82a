#include "engine/review/stopping.h"

#include "engine/learn/sampling.h"

#include <cmath>

namespace winnow {
namespace {

int positivesIn(const Finds& finds, double from, double to)
{
    const auto at = [&](double share) { return finds.begin() + std::lround(share * double(finds.size())); };
    return int(std::count(at(from), at(to), true));
}

} // namespace

Knee kneeOf(const Finds& finds)
{
    const auto served = double(finds.size());
    const int all = positivesIn(finds, 0, 1);
    Knee knee{.needed = 156.0 - std::min(all, 150)};
    double furthest = 0;
    for (int place = 1, found = 0; place < served; ++place) {
        found += finds[size_t(place - 1)] ? 1 : 0;
        if (const double above = found - all * place / served; above > furthest) {
            furthest = above;
            knee.place = place;
            knee.ratio = (double(found) / place) / ((all - found + 1) / (served - place));
        }
    }
    knee.isReached = served >= Knee::leastServed && knee.ratio >= knee.needed;
    return knee;
}

double chanceOfMissingRecall(const Finds& finds, int left, double target)
{
    const int all = positivesIn(finds, 0, 1);
    const int leastMissed = int(all / target + 1e-9) - all + 1;
    if (leastMissed > left)
        return 0;
    // Of the runs that hold the same positives, the longest is the least likely.
    double least = 1;
    for (int run = 0, found = 0; run <= std::ssize(finds); ++run)
        if (run == std::ssize(finds) || finds[finds.size() - 1 - size_t(run)]) {
            least = std::min(least, chanceOfAtMost(found, run, found + leastMissed, left + run));
            ++found;
        }
    return least;
}

std::optional<int> documentsToGo(const Finds& finds, int left)
{
    constexpr size_t leastServed = 100;
    if (finds.size() < leastServed || positivesIn(finds, 0, 1) == 0)
        return std::nullopt;
    // The rates in the middle and last thirds, which stand at a half and at five sixths of the way.
    const auto served = double(finds.size());
    const double earlier = (positivesIn(finds, 1.0 / 3, 2.0 / 3) + 0.5) / (served / 3);
    const double later = (positivesIn(finds, 2.0 / 3, 1) + 0.5) / (served / 3);
    if (later <= worthwhileRate)
        return 0;
    if (later > 0.8 * earlier)
        return std::nullopt;
    const double power = std::log(earlier / later) / std::log(5.0 / 3);
    const double end = served * 5 / 6 * std::pow(later / worthwhileRate, 1 / power);
    return int(std::clamp<double>(end - served, 0, left));
}

} // namespace winnow
