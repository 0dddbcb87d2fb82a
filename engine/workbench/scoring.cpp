#include "engine/workbench/scoring.h"

#include "engine/intake/digest.h"
#include "engine/occurrence/training.h"
#include "engine/search/parser.h"
#include "engine/text/file.h"
#include "engine/workbench/filters.h"

#include <set>

namespace winnow {
namespace {

/// By document: where any of the terms occurs, in order.
using TermSpans = std::vector<std::vector<Span>>;

TermSpans findTerms(const MatterState& state, const QStringList& terms, const std::stop_token& stop)
{
    const QList<SearchField> fields = searchFields(state);
    std::vector<Query> queries;
    for (const QString& term : terms)
        queries.push_back(parseQuery(term, fields));
    const Matcher matcher(state.snapshot->index(), std::move(queries), stop);
    const std::vector<Hits> hits = countHits(matcher, DocumentSet(state.snapshot->size(), true), stop);

    TermSpans found(size_t(state.snapshot->size()));
    Scan scan(matcher, stop);
    for (DocumentNumber document = 0; std::vector<Span> & spans : found) {
        for (size_t term = 0, loads = 0; term < hits.size(); ++term) {
            if (!hits[term].error.isEmpty() || !hits[term].documents.testBit(document))
                continue;
            if (loads++ == 0)
                scan.load(document);
            std::ranges::copy(scan.occurrences(term), std::back_inserter(spans));
        }
        std::ranges::sort(spans);
        spans.erase(std::ranges::unique(spans).begin(), spans.end());
        ++document;
    }
    return found;
}

std::vector<CodedOccurrences> examplesOf(const Index& index, const TermSpans& found, std::span<const Label> labels)
{
    std::vector<CodedOccurrences> examples;
    for (const auto [document, positive] : labels) {
        const Tokens tokens = index.tokens(document);
        examples.push_back({tokens, found[size_t(document)], positive});
        if (examples.back().occurrences.empty() && !tokens.empty())
            examples.back().occurrences = {{int(tokens.size()) / 2, int(tokens.size()) / 2}};
    }
    return examples;
}

float bestScore(const OccurrenceModel& model, Tokens tokens, std::span<const Span> occurrences)
{
    float best = -1;
    for (const Span occurrence : occurrences)
        best = std::max(best, model.score(tokens, occurrence));
    return best;
}

} // namespace

QStringList termsOf(const MatterState& state, const QString& field)
{
    const auto isUsable = [fields = searchFields(state)](const Term& term) {
        try {
            return term.enabled && !usesWorkProduct(parseQuery(term.text, fields));
        } catch (const QueryError&) {
            return false;
        }
    };
    QStringList terms = field == privilegeField ? privilegeTerms : QStringList();
    for (const TermList& list : state.lists)
        for (const Term& term : list.terms)
            if (list.field == field && isUsable(term))
                terms << term.text;
    terms.removeDuplicates();
    return terms;
}

std::shared_ptr<const FieldScores> learnScores(const MatterState& state, const QString& field,
                                               std::span<const MarkedOccurrence> marks, const std::stop_token& stop)
{
    const std::vector<Label> labels = state.labels(field);
    auto learned = std::make_shared<FieldScores>(FieldScores{field});
    learned->positive = int(std::ranges::count(labels, true, &Label::positive));
    learned->negative = int(labels.size()) - learned->positive;
    if (std::min(learned->positive, learned->negative) < examplesNeeded)
        return learned;

    const Index& index = *state.snapshot->index();
    const TermSpans found = findTerms(state, termsOf(state, field), stop);
    std::vector<CodedOccurrences> examples = examplesOf(index, found, labels);
    for (const auto& [document, span, positive] : marks)
        examples.push_back({index.tokens(document), {span}, positive});
    learned->model = trainOccurrenceModel(examples, stop);
    for (DocumentNumber document = 0; document < index.size(); ++document)
        learned->scores.push_back(
            std::max(0.F, bestScore(*learned->model, index.tokens(document), found[size_t(document)])));
    learned->name = digestOf(learned->model->save()).toHex().left(6);
    return learned;
}

QString whatIsNeeded(const FieldScores& scores, const CodingField& field)
{
    const QString kind = field.name == privilegeField ? "privileged" : field.label.toLower();
    QStringList needs;
    if (scores.positive < examplesNeeded)
        needs << QString("%1 more as %2").arg(examplesNeeded - scores.positive).arg(kind);
    if (scores.negative < examplesNeeded)
        needs << QString("%1 more as not %2").arg(examplesNeeded - scores.negative).arg(kind);
    return needs.isEmpty() ? QString() : QString("Not scored yet. Code %1.").arg(needs.join(" and "));
}

std::vector<HeldOut> crossValidate(const MatterState& state, const QStringList& terms, std::span<const Label> labels,
                                   std::span<const int> folds, const std::stop_token& stop)
{
    const Index& index = *state.snapshot->index();
    const TermSpans found = findTerms(state, terms, stop);
    std::vector<HeldOut> results(labels.size());
    for (const int fold : std::set(folds.begin(), folds.end())) {
        std::vector<Label> others;
        for (size_t i = 0; i < labels.size(); ++i)
            if (folds[i] != fold)
                others.push_back(labels[i]);
        if (std::ranges::all_of(others, &Label::positive) || std::ranges::none_of(others, &Label::positive))
            throw InputError(QString("The folds other than %1 need documents of both kinds.").arg(fold));
        const OccurrenceModel model = trainOccurrenceModel(examplesOf(index, found, others), stop);
        for (size_t i = 0; i < labels.size(); ++i)
            if (const DocumentNumber document = labels[i].document; folds[i] == fold) {
                const float windows = bestScore(model, index.tokens(document), found[size_t(document)]);
                results[i] = {document, windows, std::max(windows, 0.F)};
            }
    }
    return results;
}

} // namespace winnow
