#include "engine/workbench/learning.h"

namespace winnow {

std::shared_ptr<const FieldScores> learnFromMarks(const MatterState& state, const QString& field,
                                                  const std::stop_token& stop)
{
    const Collection collection = state.snapshot->collection();
    const QList<SearchField> parts = textFields();
    std::vector<MarkedOccurrence> marked;
    for (const OccurrenceMark& mark : state.marks) {
        const auto part = std::ranges::find(parts, mark.part, &SearchField::name);
        if (mark.field != field || mark.document >= state.snapshot->size() || part == parts.end())
            continue;
        const Span span = spanWithin(collection.document(mark.document), {*part->text, mark.begin, mark.end});
        if (span.first <= span.last)
            marked.push_back({mark.document, span, *mark.positive});
    }
    return learnScores(state, field, marked, stop);
}

OccurrenceMark markOn(DocumentNumber document, const QString& field, const TextRange& range,
                      std::optional<bool> positive)
{
    static const QList<SearchField> parts = textFields();
    return {document,    field,     std::ranges::find(parts, std::optional(range.field), &SearchField::text)->name,
            range.begin, range.end, positive};
}

std::shared_ptr<const FieldScores> scoresOf(const MatterState& state, const QString& field, const std::stop_token& stop)
{
    return state.scores.contains(field) ? state.scores[field] : learnFromMarks(state, field, stop);
}

} // namespace winnow
