#include "engine/review/queue.h"

#include <algorithm>

namespace winnow {

std::vector<DocumentNumber> prioritize(DocumentSet pending, std::span<const float> scores, const Families& families)
{
    std::vector<std::pair<float, DocumentNumber>> best;
    for (const DocumentNumber document : membersOf(pending))
        best.emplace_back(document < std::ssize(scores) ? -scores[size_t(document)] : 0, document);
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
    for (const auto& [score, document] : best)
        if (serve(document))
            std::ranges::for_each(families.members(document), serve);
    return queue;
}

} // namespace winnow
