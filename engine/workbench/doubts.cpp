#include "engine/workbench/doubts.h"

#include "engine/workbench/rankings.h"
#include "engine/workbench/reading.h"

namespace winnow {
namespace {

constexpr size_t folds = 5;
constexpr int fewestOfEach = 10;
/// A call is disputed if it scores beyond this share of the documents with the opposite call.
constexpr double shareOutscored = 0.2;

struct Doubt {
    double strength = 0;
    QualityFinding finding;
};

QualityFindings strongestFirst(std::vector<Doubt> doubts)
{
    std::ranges::stable_sort(doubts, std::greater(), &Doubt::strength);
    QualityFindings findings;
    std::ranges::transform(doubts, std::back_inserter(findings.documents), &Doubt::finding);
    return findings;
}

/// By document. A model that has learned a wrong call defends it, so each label is scored by one that has not.
std::vector<float> scoresUnseen(const Snapshot& snapshot, std::vector<Label> labels, const std::stop_token& stop)
{
    std::ranges::stable_sort(labels, {}, &Label::positive); // So that each fold gets its share of both.
    std::vector<float> scores;
    for (size_t fold = 0; fold < folds; ++fold) {
        Teaching teaching{{}, snapshot.documents()};
        for (size_t place = 0; place < labels.size(); ++place)
            place % folds == fold ? teaching.collection.clearBit(labels[place].document)
                                  : teaching.labels.push_back(labels[place]);
        std::ranges::sort(teaching.labels, {}, &Label::document);
        const Ranking ranking = rankDocuments(snapshot.features(), std::move(teaching), nullptr, stop);
        if (scores.empty())
            scores = ranking.scores;
        for (size_t place = fold; place < labels.size(); place += folds)
            scores[size_t(labels[place].document)] = ranking.scores[size_t(labels[place].document)];
    }
    return scores;
}

} // namespace

QString describeCall(const MatterState& state, DocumentNumber document, const QString& field)
{
    const Decision& call = *state.coding.latest(document, field);
    const QString how = call.origin == Origin::Bulk         ? ", in bulk"
                        : call.origin == Origin::Propagated ? ", by propagation"
                                                            : "";
    return call.choice.isEmpty()
               ? QString("%1 was left blank by %2%3").arg(state.field(field).label, call.reviewer, how)
               : QString("Coded %1 by %2%3").arg(state.field(field).labelOf(call.choice).toLower(), call.reviewer, how);
}

QualityFindings disputedCalls(const MatterState& state, const CodingField& field, const std::stop_token& stop)
{
    const std::vector<Label> labels = labelsFor(state, field.name);
    const auto positives = std::ranges::count(labels, true, &Label::positive);
    if (std::min(positives, std::ssize(labels) - positives) < fewestOfEach)
        return {{},
                QString("This needs %1 documents coded %2, and %1 that are not.")
                    .arg(QString::number(fewestOfEach), field.positiveWord())};

    const std::vector<float> scores = scoresUnseen(*state.snapshot, labels, stop);
    std::array<std::vector<float>, 2> byCall; // Negative, and positive.
    for (const auto [document, positive] : labels)
        byCall[positive].push_back(scores[size_t(document)]);
    for (std::vector<float>& side : byCall)
        std::ranges::sort(side);

    std::vector<Doubt> doubts;
    for (const Decision& call : state.coding.standing(field.name)) {
        const Choice* choice = field.choice(call.choice);
        const float score = call.document < std::ssize(scores) ? scores[size_t(call.document)] : -1;
        if (!choice || score < 0)
            continue;
        const std::vector<float>& others = byCall[!choice->positive];
        const auto passed = choice->positive ? others.end() - std::ranges::upper_bound(others, score)
                                             : std::ranges::lower_bound(others, score) - others.begin();
        if (const double share = double(passed) / double(others.size()); share >= shareOutscored)
            doubts.push_back(
                {share,
                 {call.document, QString("%1, but it looks %2 %3 than %4% of the documents that %5.")
                                     .arg(describeCall(state, call.document, field.name),
                                          choice->positive ? "less" : "more", field.positiveWord(),
                                          QString::number(int(share * 100)), choice->positive ? "are not" : "are")}});
    }
    return strongestFirst(std::move(doubts));
}

QualityFindings missedOccurrences(const MatterState& state, const std::stop_token& stop)
{
    const auto scores = scoresOf(state, privilegeField, stop);
    if (!scores->model)
        return {{}, whatIsNeeded(*scores, state.field(privilegeField))};
    const auto matcher = highlightsOf(state, stop)->scored.value(privilegeField);
    Scan scan(*matcher, stop);
    std::vector<Doubt> doubts;
    for (const Decision& call : state.coding.standing(privilegeField)) {
        if (call.choice != "no" || call.document >= matcher->index().size())
            continue;
        throwIfStopped(stop);
        float best = 0;
        for (const Span span : allOccurrences(scan, *matcher, call.document))
            best = std::max(best, scores->model->score(matcher->index().tokens(call.document), span));
        if (shownScore(best) >= 50)
            doubts.push_back({best,
                              {call.document, QString("%1, but an occurrence scores %2.")
                                                  .arg(describeCall(state, call.document, privilegeField),
                                                       QString::number(shownScore(best)))}});
    }
    return strongestFirst(std::move(doubts));
}

} // namespace winnow
