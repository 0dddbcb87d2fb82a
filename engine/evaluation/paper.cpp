#include "engine/evaluation/paper.h"

#include "engine/evaluation/folds.h"
#include "engine/evaluation/word_counts.h"
#include "engine/occurrence/training.h"

#include <algorithm>

namespace winnow {
namespace {

constexpr std::array sweptCutOffs{0.6F, 0.7F, 0.8F, 0.9F, 1.0F};
constexpr size_t svmWords = 2000;
constexpr double tunedRecall = 0.75;

using WindowScorer = std::function<float(const LabelledWindow&)>;
using DocumentChoice = std::function<bool(const StudiedDocument&)>;

/// Windows to train on, and for each its fold and the doubt about its label.
struct Lesson {
    std::vector<LabelledWindow> windows;
    std::vector<int> folds;
    std::vector<float> doubts;

    std::vector<LabelledWindow> selected(std::optional<float> cutOff, std::optional<int> withoutFold = {}) const
    {
        std::vector<LabelledWindow> kept;
        for (size_t i = 0; i < windows.size(); ++i)
            if (folds[i] != withoutFold && (!cutOff || doubts[i] <= *cutOff))
                kept.push_back(windows[i]);
        return kept;
    }
};

qint64 positivesIn(std::span<const LabelledWindow> windows)
{
    return std::ranges::count(windows, true, &LabelledWindow::positive);
}

bool hasBothClasses(std::span<const LabelledWindow> windows)
{
    const qint64 positives = positivesIn(windows);
    return positives > 0 && positives < std::ssize(windows);
}

/// The recipe at work on one term.
struct TermStudy {
    const Study& study;
    size_t term;
    const PaperRecipe& recipe;
    const Monitor& monitor;

    bool hasEnoughCoding() const
    {
        std::array<int, 2> counts{};
        for (const StudiedDocument& document : study.documents)
            counts[document.positive] += document.matter == 0 && !document.occurrences[term].empty() ? 1 : 0;
        return std::ranges::min(counts) >= examplesNeeded;
    }

    Lesson lessonWithout(const DocumentChoice& isTested) const
    {
        Lesson lesson;
        for (const StudiedDocument& document : study.documents)
            for (const Span occurrence : isTested(document) ? std::span<const Span>() : document.occurrences[term]) {
                const auto holds = [&](Span span) {
                    return span.first <= occurrence.first && occurrence.last <= span.last;
                };
                if (document.positive && std::ranges::any_of(document.boilerplate, holds))
                    continue;
                lesson.windows.push_back({document.tokens, occurrence, document.positive});
                lesson.folds.push_back(document.fold);
            }
        if (recipe.cutOff || recipe.sweeps)
            lesson.doubts = doubtsIn(lesson.windows);
        return lesson;
    }

    std::vector<float> doubtsIn(std::span<const LabelledWindow> windows) const
    {
        const WordCounter counter(windows, recipe.radius);
        std::vector<SparseVector> candidates, negatives;
        for (const LabelledWindow& window : windows)
            (window.positive ? candidates : negatives).push_back(counter.countsIn(window));
        const auto found = doubtsAbout(std::move(candidates), std::move(negatives), recipe.approach, monitor);
        std::vector<float> doubts(windows.size());
        std::ranges::transform(windows, doubts.begin(), [next = found.begin()](const LabelledWindow& window) mutable {
            return window.positive ? *next++ : 0;
        });
        return doubts;
    }

    std::vector<TestedWindow> tested(const WindowScorer& scorer, const DocumentChoice& isTested) const
    {
        std::vector<TestedWindow> windows;
        for (size_t place = 0; place < study.documents.size(); ++place)
            if (const StudiedDocument& document = study.documents[place]; isTested(document))
                for (const Span occurrence : document.occurrences[term])
                    windows.push_back({place, scorer({document.tokens, occurrence})});
        return windows;
    }

    WindowScorer network(std::span<const LabelledWindow> windows, PaperSettings settings) const
    {
        return [model = trainPaperModel(windows, settings, monitor.stop)](const LabelledWindow& window) {
            return model.logOdds(window.tokens, window.occurrence);
        };
    }

    WindowScorer linear(std::span<const LabelledWindow> windows, Learner learner) const
    {
        const bool isSvm = learner == Learner::Svm;
        const WordCounter counter(windows, recipe.radius, isSvm ? svmWords : ~size_t());
        std::vector<WeightedExample> examples;
        for (const LabelledWindow& window : windows)
            examples.push_back({counter.countsIn(window), window.positive});
        return [counter, model = (isSvm ? fitSvm : fitLogistic)(examples, counter.dimensions(), monitor.stop)](
                   const LabelledWindow& window) { return model.margin(counter.countsIn(window)); };
    }

    /// The settings that are most precise on one fold of the lesson when trained on the rest of it.
    PaperSettings searchGrid(const Lesson& lesson, int fold, const QString& stage) const
    {
        std::vector<PaperSettings> grid;
        for (const double dropout : recipe.dropouts)
            for (const int epochs : recipe.epochs)
                grid.push_back({recipe.radius, dropout, epochs});
        const std::vector<LabelledWindow> rest = lesson.selected(recipe.cutOff, fold);
        if (grid.size() == 1 || !hasBothClasses(rest))
            return grid.front();

        const auto isHeld = [&](const StudiedDocument& document) {
            return document.matter == 0 && document.fold == fold;
        };
        std::vector<double> precisions;
        for (const PaperSettings settings : grid) {
            monitor.report({stage + ", searching the grid", std::ssize(precisions), std::ssize(grid)});
            const auto curve = precisionCurve(study, bestByDocument(tested(network(rest, settings), isHeld)));
            precisions.push_back(curve.empty() ? 0 : pointAtRecall(curve, tunedRecall).precision);
        }
        return grid[size_t(std::ranges::max_element(precisions) - precisions.begin())];
    }

    void runRound(std::span<Trial> trials, const DocumentChoice& isTested, int gridFold, const QString& stage) const
    {
        const Lesson lesson = lessonWithout(isTested);
        for (Trial& trial : trials) {
            const std::vector<LabelledWindow> windows = lesson.selected(trial.cutOff);
            trial.candidates += positivesIn(lesson.windows);
            trial.selected += positivesIn(windows);
            trial.hasFailed |= !hasBothClasses(windows);
            if (trial.hasFailed)
                continue;
            if (trial.learner == Learner::Cnn)
                trial.chosen.push_back(searchGrid(lesson, gridFold, stage));
            monitor.report({stage + ", training"});
            const WindowScorer scorer =
                trial.learner == Learner::Cnn ? network(windows, trial.chosen.back()) : linear(windows, trial.learner);
            std::ranges::copy(tested(scorer, isTested), std::back_inserter(trial.windows));
        }
    }
};

} // namespace

std::vector<Trial> runPaper(const Study& study, size_t term, const PaperRecipe& recipe, const Monitor& monitor)
{
    std::vector<Trial> trials;
    for (const Learner learner : {Learner::Cnn, Learner::Logistic, Learner::Svm})
        trials.push_back({learner, recipe.cutOff});
    for (const float cutOff : sweptCutOffs)
        if (recipe.sweeps)
            trials.push_back({Learner::Svm, cutOff, true});

    const TermStudy work{study, term, recipe, monitor};
    if (!work.hasEnoughCoding())
        std::ranges::for_each(trials, [](Trial& trial) { trial.hasFailed = true; });
    else if (study.matters.size() > 1)
        work.runRound(trials, &StudiedDocument::matter, 0, study.terms[qsizetype(term)]);
    else
        for (int fold = 0; fold < foldCount; ++fold)
            work.runRound(
                trials, [fold](const StudiedDocument& document) { return document.fold == fold; },
                (fold + 1) % foldCount, study.terms[qsizetype(term)] + QString(", fold %1").arg(fold + 1));
    return trials;
}

std::vector<TestedWindow> bestByDocument(std::vector<TestedWindow> windows)
{
    std::ranges::sort(windows, {}, [](const TestedWindow& one) { return std::pair(one.document, -one.logOdds); });
    windows.erase(std::ranges::unique(windows, {}, &TestedWindow::document).begin(), windows.end());
    return windows;
}

std::vector<CurvePoint> precisionCurve(const Study& study, std::span<const TestedWindow> windows)
{
    std::vector<ScoredLabel> labels;
    for (const auto [document, logOdds] : windows)
        labels.push_back({logOdds, study.documents[document].positive});
    return precisionCurve(labels);
}

} // namespace winnow
