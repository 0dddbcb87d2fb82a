#include "app/cli/term_options.h"
#include "engine/terms/expansions.h"
#include "engine/terms/suggestions.h"
#include "engine/terms/timeline.h"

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
        {"term sample", "MATTER TERM", "Draw a random sample of its hits.",
         runOptions({{"size", "How many documents", "N", "100"}, reviewerOption}), sample},
    };
}

} // namespace winnow::cli
