#include "engine/workbench/term_scores.h"

#include "engine/workbench/experiment.h"
#include "engine/workbench/learning.h"
#include "engine/workbench/ranges.h"

#include <cmath>

namespace winnow {

std::vector<ScoredSpan> occurrencesByScore(const ReportLine& line, const OccurrenceModel& model,
                                           const std::stop_token& stop)
{
    std::vector<ScoredSpan> best;
    const auto keepBest = [&] {
        std::ranges::stable_sort(best, std::greater(), &ScoredSpan::score);
        best.resize(std::min(best.size(), listedByScore));
    };
    const auto matcher = line.matcher(stop);
    Scan scan(*matcher, stop);
    for (const DocumentNumber document : membersOf(line.documents())) {
        for (const Span span : allOccurrences(scan, *matcher, document))
            best.push_back({model.score(matcher->index().tokens(document), span), document, span});
        if (best.size() > 4 * listedByScore)
            keepBest();
    }
    keepBest();
    return best;
}

std::vector<ContextLine> inContext(const Snapshot& snapshot, std::span<const ScoredSpan> occurrences)
{
    const Collection collection = snapshot.collection();
    std::vector<ContextLine> lines;
    for (const auto& [score, number, span] : occurrences) {
        const Document document = collection.document(number);
        const TextRange range = locate(document, {&span, 1}).front();
        lines.push_back({number, document.id, range, excerptOf(document, range), shownScore(score)});
    }
    return lines;
}

std::vector<HeldOut> heldOutScores(const MatterState& state, const QString& field, const std::stop_token& stop)
{
    const std::vector<Label> labels = state.labels(field);
    return crossValidate(state, termsOf(state, field), labels, foldsOf(*state.snapshot, labels), stop);
}

ScoreCut::ScoreCut(const ReportLine& line, const FieldScores& scores, std::span<const HeldOut> heldOut)
    : m_query(line.query()), m_field(scores.field)
{
    const Judged& judged = line.run().judged;
    const DocumentSet documents = line.documents();
    DocumentSet sampled(documents.size());
    for (const Sample& sample : line.samples())
        if (Estimate(sample, judged).isComplete())
            sampled |= setOf(sample.documents, sampled.size());

    // A random sample gives the truer curve, so it is used alone wherever it is large enough.
    const bool isRandom = (sampled & judged.positive).count(true) >= positivesNeeded;
    const DocumentSet used = documents & (isRandom ? sampled : judged.coded());
    std::vector<ScoredLabel> labels;
    for (const HeldOut& one : heldOut)
        if (one.document < used.size() && used.testBit(one.document))
            labels.push_back({one.combined, judged.positive.testBit(one.document)});
    const auto positives = std::ranges::count(labels, true, &ScoredLabel::positive);
    if (positives < positivesNeeded)
        throw InputError(QString("There is too little coding here for a curve: %1 of these documents coded %2, of the "
                                 "%3 needed.")
                             .arg(grouped(positives), judged.word, grouped(positivesNeeded)));

    m_curve = precisionCurve(labels);
    m_basis = QString(isRandom ? "From a random sample of %1 (%2 %3), each scored by models that had not seen it."
                               : "From the %1 coded so far (%2 %3), each scored by models that had not seen it. They "
                                 "were not a random sample, so the true recall may be lower.")
                  .arg(counted(std::ssize(labels), "document"), grouped(positives), judged.word);
    for (const size_t document : membersOf(documents))
        if (document < scores.scores.size())
            m_scores.push_back(scores.scores[document]);
    std::ranges::sort(m_scores);
}

ScoreCut::Choice ScoreCut::at(double recall) const
{
    // The count goes by the query's own wording, so that the two always agree.
    const CurvePoint point = pointAtRecall(m_curve, recall);
    const QString range = QString::number(std::floor(point.threshold * 1e4) / 100, 'f', 2) + "..";
    const auto saved = std::ranges::lower_bound(m_scores, scoreRange(range).first, {}, scoreUnits) - m_scores.begin();
    return {point, m_query + " AND " + m_field + "_score:" + range, int(std::ssize(m_scores) - saved), int(saved)};
}

} // namespace winnow
