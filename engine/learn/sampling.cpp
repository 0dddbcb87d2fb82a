#include "engine/learn/sampling.h"

#include <algorithm>
#include <random>

namespace winnow {
namespace {

/// The fewest positives that a population could have and still plausibly give this many.
int lowerBound(int found, int drawn, int population, double tail)
{
    int low = found;
    for (int high = population - (drawn - found); low < high;) {
        const int middle = low + (high - low) / 2;
        if (chanceOfAtMost(drawn - found, drawn, population - middle, population) > tail)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

} // namespace

std::vector<DocumentNumber> drawAtRandom(const DocumentSet& documents, size_t count, quint32 seed)
{
    // The standard fixes this generator's output, but not that of its distributions or std::shuffle.
    std::mt19937_64 random(seed);
    std::vector<DocumentNumber> pool = membersOf(documents);
    count = std::min(count, pool.size());
    for (size_t drawn = 0; drawn < count; ++drawn)
        std::swap(pool[drawn], pool[drawn + random() % (pool.size() - drawn)]);
    pool.resize(count);
    return pool;
}

double chanceOfAtMost(int found, int drawn, int positives, int population)
{
    // Each count's chance follows from its neighbour's, outward from the likeliest, so nothing overflows.
    constexpr double negligible = 1e-18;
    const int least = std::max(0, drawn - (population - positives));
    const int most = std::min(drawn, positives);
    const int likeliest = std::clamp(int((drawn + 1.0) * (positives + 1.0) / (population + 2.0)), least, most);
    const auto ratio = [&](double k) {
        return (positives - k) * (drawn - k) / ((k + 1) * (population - positives - drawn + k + 1));
    };
    double all = 0;
    double tail = 0;
    const auto add = [&](int count, double weight) {
        all += weight;
        tail += count <= found ? weight : 0;
        return weight;
    };
    double weight = add(likeliest, 1);
    for (int count = likeliest; count < most && weight > negligible; ++count)
        weight = add(count + 1, weight * ratio(count));
    weight = 1;
    for (int count = likeliest; count > least && weight > negligible; --count)
        weight = add(count - 1, weight / ratio(count - 1));
    return tail / all;
}

Interval exactInterval(int positives, int drawn, int population, double tail)
{
    return {lowerBound(positives, drawn, population, tail),
            population - lowerBound(drawn - positives, drawn, population, tail)};
}

} // namespace winnow
