#include "engine/occurrence/paper_model.h"

#include "engine/occurrence/examples.h"
#include "engine/occurrence/trainer.h"

namespace winnow {
namespace {

constexpr size_t mostWords = 20'000;

} // namespace

OccurrenceModel trainPaperModel(std::span<const LabelledWindow> windows, PaperSettings settings,
                                const std::stop_token& stop)
{
    std::vector<qint64> counts;
    for (const auto& [tokens, occurrence, positive] : windows)
        for (const Token token : tokensIn(tokens, windowAround(tokens, occurrence, settings.radius))) {
            counts.resize(std::max<size_t>(counts.size(), token.word() + 1));
            ++counts[token.word()];
        }
    WordRows rows = rowsForCommonest(counts, mostWords - 1);

    Examples examples;
    for (const auto& [tokens, occurrence, positive] : windows)
        addExample(examples, {tokens, {occurrence}, positive}, rows, settings.radius);
    Trained trained = runTrainer(examples, {QString::number(settings.dropout), QString::number(settings.epochs)}, stop);
    return foldChecked(std::move(rows), std::move(trained), {windows[0].tokens, {windows[0].occurrence}},
                       settings.radius);
}

} // namespace winnow
