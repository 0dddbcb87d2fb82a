#include "engine/evaluation/paper_table.h"

#include <algorithm>

namespace winnow {
namespace {

constexpr std::array reportedRecalls{75, 85, 90};

QString figure(double share)
{
    return QString::number(share, 'f', 3);
}

/// The cells from `count` on, as far as they can be known.
QStringList figuresOf(const Study& study, std::span<const TestedWindow> windows)
{
    qsizetype positives = 0;
    double negativeScores = 0;
    for (const auto [document, logOdds] : windows) {
        if (study.documents[document].positive)
            ++positives;
        else
            negativeScores += logistic(logOdds);
    }
    QStringList cells{QString::number(windows.size()), QString::number(positives)};
    if (positives == 0 || positives == std::ssize(windows))
        return cells;
    const std::vector<CurvePoint> curve = precisionCurve(study, windows);
    cells << figure(curve.back().precision);
    for (const int recall : reportedRecalls)
        cells << figure(pointAtRecall(curve, recall / 100.0).precision);
    for (const int recall : reportedRecalls) // Review ends where the recall is first reached.
        cells << figure(reviewSaved(curve, *std::ranges::lower_bound(curve, recall / 100.0, {}, &CurvePoint::recall)));
    return cells << figure(negativeScores / double(std::ssize(windows) - positives));
}

/// The cells from `model` to `dropout/epochs`.
QStringList cellsOf(const Trial& trial)
{
    QStringList chosen;
    for (const PaperSettings settings : trial.chosen)
        chosen << QString("%1/%2").arg(settings.dropout).arg(settings.epochs);
    return {trial.isSwept ? "sweep" : std::array{"cnn", "logistic", "svm"}[size_t(trial.learner)],
            trial.cutOff ? QString::number(*trial.cutOff) : QString(),
            trial.candidates ? figure(double(trial.selected) / double(trial.candidates)) : QString(), chosen.join(' ')};
}

} // namespace

QStringList paperColumns()
{
    QStringList columns{"matter",   "term",           "unit",  "model",     "cut_off",
                        "selected", "dropout/epochs", "count", "positives", "keyword_precision"};
    for (const char* name : {"precision_", "saved_"})
        for (const int recall : reportedRecalls)
            columns << name + QString::number(recall);
    return columns << "negative_score";
}

QList<QStringList> paperRows(const Study& study, const QString& term, std::span<const Trial> trials)
{
    QList<QStringList> rows;
    for (int matter = study.matters.size() > 1 ? 1 : 0; matter < study.matters.size(); ++matter)
        for (const bool byDocument : {false, true})
            for (const Trial& trial : trials) {
                std::vector<TestedWindow> windows = byDocument ? bestByDocument(trial.windows) : trial.windows;
                std::erase_if(windows,
                              [&](TestedWindow one) { return study.documents[one.document].matter != matter; });
                rows << QStringList{study.matters[matter], term, byDocument ? "document" : "occurrence"} +
                            cellsOf(trial) + (trial.hasFailed ? QStringList() : figuresOf(study, windows));
                rows.last().resize(paperColumns().size());
            }
    return rows;
}

std::vector<Trial> pooled(std::span<const std::vector<Trial>> byTerm)
{
    std::vector<Trial> all;
    for (const std::vector<Trial>& trials : byTerm) {
        if (std::ranges::all_of(trials, &Trial::hasFailed))
            continue;
        for (size_t i = 0; i < trials.size(); ++i) {
            if (i == all.size())
                all.push_back({trials[i].learner, trials[i].cutOff, trials[i].isSwept});
            all[i].hasFailed |= trials[i].hasFailed;
            all[i].candidates += trials[i].candidates;
            all[i].selected += trials[i].selected;
            std::ranges::copy(trials[i].windows, std::back_inserter(all[i].windows));
        }
    }
    return all;
}

} // namespace winnow
