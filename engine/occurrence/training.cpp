#include "engine/occurrence/training.h"

#include "engine/occurrence/examples.h"
#include "engine/occurrence/trainer.h"
#include "engine/text/error.h"

namespace winnow {

OccurrenceModel trainOccurrenceModel(std::span<const CodedOccurrences> documents, std::stop_token stop)
{
    const std::vector<CodedOccurrences> chosen = thinned(documents, stop);
    std::vector<qint64> counts;
    for (const CodedOccurrences& document : chosen)
        for (const Token token : document.tokens) {
            counts.resize(std::max<size_t>(counts.size(), token.word() + 1));
            ++counts[token.word()];
        }
    WordRows rows = rowsForCommonest(counts, 20'000);
    Examples examples;
    for (const CodedOccurrences& document : chosen)
        addExample(examples, document, rows);
    Trained trained = runTrainer(examples, {}, stop);
    trained.network.embedding.resize((std::ranges::max(rows) + size_t(1)) * trained.network.width());
    return foldChecked(std::move(rows), std::move(trained), chosen.front());
}

} // namespace winnow
