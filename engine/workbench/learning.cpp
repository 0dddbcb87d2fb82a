#include "engine/workbench/learning.h"

#include "engine/review/queue.h"
#include "engine/review/ranking.h"

namespace winnow {

std::shared_ptr<const Ranking> learnRanking(const MatterState& state, const std::stop_token& stop)
{
    return std::make_shared<Ranking>(
        Ranking{rankDocuments(state.snapshot->features(), state.labels(responsiveField), stop)});
}

std::shared_ptr<const Ranking> rankingOf(const MatterState& state, const std::stop_token& stop)
{
    return state.ranking ? state.ranking : learnRanking(state, stop);
}

std::vector<DocumentNumber> prioritizedQueue(const MatterState& state)
{
    DocumentSet pending(state.snapshot->size(), true);
    for (const Decision& decision : state.coding.standing(responsiveField))
        if (decision.document < pending.size())
            pending.clearBit(decision.document);
    return prioritize(pending, rankingOf(state)->scores, state.snapshot->families());
}

} // namespace winnow
