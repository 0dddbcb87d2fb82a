#include "engine/occurrence/training.h"

#include "engine/occurrence/examples.h"
#include "engine/occurrence/trainer.h"
#include "engine/text/error.h"

#include <algorithm>
#include <cmath>

namespace winnow {
namespace {

/// False if the trainer is from another version or its weights are not numbers.
bool scoresAsTrainerDid(const OccurrenceModel& model, const CodedOccurrences& document, std::span<const float> logOdds)
{
    return std::ranges::equal(document.occurrences, logOdds, [&](Span occurrence, float expected) {
        return std::abs(model.score(document.tokens, occurrence) - 1 / (1 + std::exp(-expected))) < 1e-3F;
    });
}

} // namespace

OccurrenceModel trainOccurrenceModel(std::span<const CodedOccurrences> documents, std::stop_token stop)
{
    const std::vector<CodedOccurrences> chosen = thinned(documents, stop);
    std::vector<WordId> words = commonWords(chosen);
    throwIfStopped(stop);
    Trained trained = runTrainer(examplesOf(chosen, words), stop);

    std::optional<OccurrenceModel> model = OccurrenceModel::fold(std::move(words), std::move(trained.network));
    if (!model || !scoresAsTrainerDid(*model, chosen.front(), trained.logOdds))
        throw Error("Cannot use the occurrence model that winnow-trainer made. Install Winnow again.");
    return std::move(*model);
}

} // namespace winnow
