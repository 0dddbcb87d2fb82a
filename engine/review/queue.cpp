#include "engine/review/queue.h"

#include <algorithm>
#include <bit>
#include <numeric>

namespace winnow {

Priority bestScoreFirst(std::span<const float> scores)
{
    return [scores](size_t document) { return document < scores.size() ? scores[document] : 0; };
}

Priority leastCertainFirst(std::span<const float> scores)
{
    return [score = bestScoreFirst(scores)](DocumentNumber document) { return -std::abs(score(document) - 0.5); };
}

Priority shuffledBy(quint32 seed)
{
    return [seed](DocumentNumber document) { // SplitMix64
        quint64 bits = (quint64(seed) << 32 | quint32(document)) * 0x9E3779B97F4A7C15;
        bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
        return double((bits ^ bits >> 31) >> 11);
    };
}

void sortByPriority(std::vector<DocumentNumber>& documents, const Priority& priority)
{
    // A radix sort, of keys that are in the priorities' order when read as whole numbers.
    std::vector<quint64> keys;
    keys.reserve(documents.size());
    quint64 varying = 0;
    for (const DocumentNumber document : documents) {
        const auto bits = std::bit_cast<quint64>(0.0 - priority(document)); // Never -0.
        keys.push_back(bits >> 63 ? ~bits : bits | 1ULL << 63);
        varying |= keys.back() ^ keys.front();
    }
    constexpr int digitBits = 12;
    constexpr quint64 digitMask = (1 << digitBits) - 1;
    std::vector<quint64> sortedKeys(keys.size());
    std::vector<DocumentNumber> sorted(keys.size());
    while (varying != 0) {
        const int shift = std::countr_zero(varying);
        varying &= ~(digitMask << shift);
        std::vector<std::uint32_t> places(digitMask + 1);
        for (const quint64 key : keys)
            ++places[key >> shift & digitMask];
        std::exclusive_scan(places.begin(), places.end(), places.begin(), 0U);
        for (size_t i = 0; i < keys.size(); ++i) {
            const std::uint32_t place = places[keys[i] >> shift & digitMask]++;
            sortedKeys[place] = keys[i];
            sorted[place] = documents[i];
        }
        keys.swap(sortedKeys);
        documents.swap(sorted);
    }
}

std::vector<DocumentNumber> prioritize(DocumentSet pending, const Priority& priority, const Families& families)
{
    std::vector<DocumentNumber> best = membersOf(pending);
    sortByPriority(best, priority);

    std::vector<DocumentNumber> queue;
    queue.reserve(best.size());
    const auto serve = [&](DocumentNumber document) {
        const bool wasPending = pending.testBit(document);
        if (wasPending)
            queue.push_back(document);
        pending.clearBit(document);
        return wasPending;
    };
    for (const DocumentNumber document : best)
        if (serve(document) && families.hasRelatives(document))
            std::ranges::for_each(families.members(document), serve);
    return queue;
}

} // namespace winnow
