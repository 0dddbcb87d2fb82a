#include "app/cli/term_options.h"
#include "engine/terms/expansions.h"
#include "engine/terms/suggestions.h"
#include "engine/terms/timeline.h"
#include "engine/workbench/term_scores.h"

namespace winnow::cli {
namespace {

ReportLine lineOf(const Matter& matter, const QString& term, const QCommandLineParser& options)
{
    const ReportLine line(run(matter, stateOf(matter), {.field = responsiveField, .terms = {{term}}}, options), 0);
    if (line.row()->hasFailed())
        throw InputError(line.row()->hits.error);
    return line;
}

void printGroups(const QString& heading, const std::vector<DocumentGroup>& groups)
{
    printRow({heading, "documents"});
    for (const DocumentGroup& group : groups)
        printRow({group.name, QString::number(group.documents.size())});
}

void reading(const QStringList& arguments, const QCommandLineParser& options)
{
    printLine(describe(*lineOf(Matter(arguments[0]), arguments[1], options).row()->query));
}

void context(const QStringList& arguments, const QCommandLineParser& options)
{
    const ReportLine line = lineOf(Matter(arguments[0]), arguments[1], options);
    const auto matcher = line.matcher();
    constexpr size_t batch = 10'000;
    printRow({"id", "before", "hit", "after"});
    for (ContextPlace place; place.document < line.documents().size();)
        for (const ContextLine& one : inContext(*line.run().state.snapshot, *matcher, line.documents(), place, batch))
            printRow({one.id, one.excerpt.before.right(60), one.excerpt.hit, one.excerpt.after.left(60)});
}

void words(const QStringList& arguments, const QCommandLineParser& options)
{
    const ReportLine line = lineOf(Matter(arguments[0]), arguments[1], options);
    printRow({"word", "documents", "occurrences", "excluded"});
    for (const Expansion& one : expansionsOf(line.name(), line.run().report.population))
        printRow({one.word, QString::number(one.documents.size()), QString::number(one.occurrences),
                  one.isExcluded ? "yes" : "no"});
}

void dates(const QStringList& arguments, const QCommandLineParser& options)
{
    const ReportLine line = lineOf(Matter(arguments[0]), arguments[1], options);
    printGroups("period",
                timelineOf(line.documents(), line.run().state.snapshot->familyDates(), line.run().state.zone));
}

void custodians(const QStringList& arguments, const QCommandLineParser& options)
{
    const ReportLine line = lineOf(Matter(arguments[0]), arguments[1], options);
    printGroups("custodian", byCustodian(*line.run().state.snapshot, line.documents()));
}

void narrow(const QStringList& arguments, const QCommandLineParser& options)
{
    const ReportLine line = lineOf(Matter(arguments[0]), arguments[1], options);
    const Judged& judged = line.run().judged;
    printRow({"term", "saves_documents", "loses_coded_positive", "sheds_coded_negative"});
    for (const auto& [change, term, documents] : suggestNarrowings(*line.row(), line.run().report.population, judged))
        printRow(
            {term, countOf(documents), countOf(documents & judged.positive), countOf(documents & judged.negative)});
}

/// The scores of the line's field, learned with its term among the field's own.
std::pair<MatterState, std::shared_ptr<const FieldScores>> scoresFor(const ReportLine& line)
{
    MatterState state = line.run().state;
    state.lists << line.run().list;
    const auto scores = learnFromMarks(state, line.run().list.field);
    if (!scores->model)
        throw InputError(whatIsNeeded(*scores, state.field(scores->field)));
    tell("Scored by " + scores->name + '.');
    return {state, scores};
}

void scored(const QStringList& arguments, const QCommandLineParser& options)
{
    const ReportLine line = lineOf(Matter(arguments[0]), arguments[1], options);
    const auto [state, scores] = scoresFor(line);
    printRow({"score", "id", "before", "hit", "after"});
    for (const ContextLine& one : inContext(*state.snapshot, occurrencesByScore(line, *scores->model)))
        printRow({QString::number(*one.score), one.id, one.excerpt.before.right(60), one.excerpt.hit,
                  one.excerpt.after.left(60)});
}

void curve(const QStringList& arguments, const QCommandLineParser& options)
{
    const ReportLine line = lineOf(Matter(arguments[0]), arguments[1], options);
    const auto [state, scores] = scoresFor(line);
    const ScoreCut cut(line, *scores, heldOutScores(state, scores->field));
    tell(cut.basis());
    printRow({"recall", "precision", "precision_without_scores", "to_review", "saved", "search"});
    for (int recall = 50; recall <= 100; recall += 5) {
        const auto [point, query, toReview, saved] = cut.at(recall / 100.0);
        printRow({QString::number(recall / 100.0), QString::number(point.precision, 'f', 3),
                  QString::number(cut.curve().back().precision, 'f', 3), QString::number(toReview),
                  QString::number(saved), query});
    }
}

void sample(const QStringList& arguments, const QCommandLineParser& options)
{
    Matter matter(arguments[0]);
    drawSample(matter, lineOf(matter, arguments[1], options), options);
}

} // namespace

QList<Command> termCommands()
{
    const QList within{runOptions().first()};
    return {
        {"term reading", "MATTER TERM", "Print how a term is read.", {}, reading},
        {"term context", "MATTER TERM", "Print each occurrence with the words around it, as CSV.", within, context},
        {"term words", "MATTER TERM", "Print the words that its wildcards find, as CSV.", within, words},
        {"term dates", "MATTER TERM", "Print its hits over time, as CSV.", within, dates},
        {"term custodians", "MATTER TERM", "Print its hits by custodian, as CSV.", within, custodians},
        {"term narrow", "MATTER TERM", "Suggest narrowings from the coding so far, as CSV.", runOptions(), narrow},
        {"term scored", "MATTER TERM", "Print its occurrences by score, likeliest first, as CSV.", runOptions(),
         scored},
        {"term curve", "MATTER TERM", "Print the review that scores would save at each recall, as CSV.", runOptions(),
         curve},
        {"term sample", "MATTER TERM", "Draw a random sample of its hits.",
         runOptions({{"size", "How many documents", "N", "100"}, reviewerOption}), sample},
    };
}

} // namespace winnow::cli
