#include "engine/occurrence/training.h"

#include "engine/occurrence/examples.h"
#include "engine/occurrence/trainer.h"

namespace winnow {

OccurrenceModel trainOccurrenceModel(std::span<const CodedOccurrences> documents, const WordVectors& vectors,
                                     const std::stop_token& stop)
{
    const std::vector<CodedOccurrences> chosen = thinned(documents, stop);
    Examples examples{.embedding = vectors.embedding};
    for (const CodedOccurrences& document : chosen)
        addExample(examples, document, vectors.rows);
    Trained trained = runTrainer(examples, {}, stop);
    return foldChecked(vectors.rows, std::move(trained), chosen.front());
}

} // namespace winnow
