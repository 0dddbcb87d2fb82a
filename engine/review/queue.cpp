#include "engine/review/queue.h"

#include <algorithm>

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

std::vector<DocumentNumber> prioritize(DocumentSet pending, const Priority& priority, const Families& families)
{
    std::vector<std::pair<double, DocumentNumber>> best;
    for (const DocumentNumber document : membersOf(pending))
        best.emplace_back(-priority(document), document);
    std::ranges::sort(best);

    std::vector<DocumentNumber> queue;
    queue.reserve(best.size());
    const auto serve = [&](DocumentNumber document) {
        const bool wasPending = pending.testBit(document);
        if (wasPending)
            queue.push_back(document);
        pending.clearBit(document);
        return wasPending;
    };
    for (const auto& [key, document] : best)
        if (serve(document))
            std::ranges::for_each(families.members(document), serve);
    return queue;
}

} // namespace winnow
