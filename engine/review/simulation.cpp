#include "engine/review/simulation.h"

#include "engine/review/queue.h"

namespace winnow {

std::vector<DocumentNumber> simulate(const Simulation& simulation, const Features& features, const Families& families,
                                     const std::stop_token& stop)
{
    DocumentSet pending(features.size());
    DocumentSet relevant(features.size());
    for (const Label& label : simulation.truth) {
        pending.setBit(label.document);
        relevant.setBit(label.document, label.positive);
    }

    std::vector<DocumentNumber> served;
    Teaching teaching{.collection = pending, .seeds = simulation.seeds};
    Ranking ranking;
    double wanted = simulation.until * double(relevant.count(true));
    for (std::vector<DocumentNumber> batch = simulation.first;;) {
        for (const DocumentNumber document : batch) {
            if (!pending.testBit(document))
                throw InputError("Each seed must be given once, and have a label.");
            pending.clearBit(document);
            served.push_back(document);
            teaching.labels.push_back({document, relevant.testBit(document)});
            wanted -= relevant.testBit(document) ? 1 : 0;
        }
        if (wanted <= 0)
            return served;
        ranking = rankDocuments(features, teaching, &ranking, stop);
        batch = prioritize(pending, bestScoreFirst(ranking.scores), families);
        batch.resize(std::min(batch.size(), size_t(simulation.batch)));
    }
}

} // namespace winnow
