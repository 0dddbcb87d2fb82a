#include "engine/review/simulation.h"

#include "engine/review/queue.h"

namespace winnow {

std::vector<DocumentNumber> simulate(const Simulation& simulation, const Features& features, const Families& families)
{
    DocumentSet pending(features.size());
    DocumentSet relevant(features.size());
    for (const Label& label : simulation.truth) {
        pending.setBit(label.document);
        relevant.setBit(label.document, label.positive);
    }

    std::vector<DocumentNumber> served;
    std::vector<Label> labels;
    double wanted = simulation.until * double(relevant.count(true));
    for (std::vector<DocumentNumber> batch = simulation.seeds;;) {
        for (const DocumentNumber document : batch) {
            if (!pending.testBit(document))
                throw InputError("Each seed must be given once, and have a label.");
            pending.clearBit(document);
            served.push_back(document);
            labels.push_back({document, relevant.testBit(document)});
            wanted -= labels.back().positive ? 1 : 0;
        }
        if (wanted <= 0)
            return served;
        batch = prioritize(pending, rankDocuments(features, labels), families);
        batch.resize(std::min(batch.size(), size_t(simulation.batch)));
    }
}

} // namespace winnow
