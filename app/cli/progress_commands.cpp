#include "app/cli/command.h"
#include "engine/workbench/queue_progress.h"
#include "engine/workbench/queues.h"
#include "engine/workbench/validating.h"

namespace winnow::cli {
namespace {

double recallOf(const QCommandLineParser& options, const QString& option)
{
    return numberOf(options, option, 0.5, 0.999);
}

void progress(const QStringList& arguments, const QCommandLineParser& options)
{
    const double target = recallOf(options, "recall");
    const MatterState state = stateOf(Matter(arguments[0]));
    const ReviewQueue queue = queueNamed(state, options.value("queue"));
    if (validationOf(state, queue))
        throw InputError("A validation's progress is shown by “validation list”.");
    const QueueProgress progress = progressOf(state, queue);
    if (options.isSet("gain")) {
        printRow({"served", "found"});
        for (int served = 0, found = 0; const bool positive : progress.finds)
            printRow({QString::number(++served), QString::number(found += positive ? 1 : 0)});
        return;
    }
    printRow({"figure", "value", "meaning"});
    for (const auto& [name, value, meaning] : factsOf(progress) + indicatorsOf(progress, target))
        printRow({name, value, meaning});
    if (const int cutOff = int(numberOf(options, "cut-off", 0, 100)); !progress.ranking->scores.empty())
        printRow({"Cut-off", QString::number(cutOff), describeCutOff(progress, cutOff)});
}

ValidationPlan planOf(const MatterState& state, const QCommandLineParser& options)
{
    const QString query = options.isSet("kept") ? options.value("kept") : queueNamed(state, mainQueue).query;
    try {
        return planValidation(
            state, {query, recallOf(options, "recall"),
                    options.isSet("expected") ? std::optional(numberOf(options, "expected", 0.5, 1)) : std::nullopt});
    } catch (const QueryError& error) {
        throw InputError(locatedMessage(error, query));
    }
}

void plan(const QStringList& arguments, const QCommandLineParser& options)
{
    printLine(describe(planOf(stateOf(Matter(arguments[0])), options)).join('\n'));
}

void start(const QStringList& arguments, const QCommandLineParser& options)
{
    Matter matter(arguments[0]);
    const Validation validation = drawn(planOf(stateOf(matter), options), reviewerOf(options));
    storeValidation(matter.work().database(), validation);
    tell(QString("Drew %1. Code them from the queue “Validation %2”.")
             .arg(counted(std::ssize(validation.sample), "document"))
             .arg(validation.id));
    printIds(matter, validation.sample);
}

void close(const QStringList& arguments, const QCommandLineParser&)
{
    Matter matter(arguments[0]);
    const MatterState before = MatterState::of(matter, nullptr);
    if (before.validations.isEmpty() || before.validations.last().closed.isValid())
        throw InputError("No validation is open.");
    closeValidation(matter.work().database());
    const MatterState state = MatterState::of(matter, nullptr);
    tell(describe(outcomeOf(state, state.validations.last())));
}

void list(const QStringList& arguments, const QCommandLineParser&)
{
    const MatterState state = MatterState::of(Matter(arguments[0]), nullptr);
    printRow({"attempt", "frozen", "sample", "result", "recall", "elusion", "richness"});
    for (const Validation& validation : state.validations) {
        const ValidationOutcome outcome = outcomeOf(state, validation);
        const auto shown = [&](const ShareEstimate& share) { return outcome.isOver() ? describe(share) : QString(); };
        printRow({QString::number(validation.id), validation.time.toString(Qt::ISODate),
                  QString::number(outcome.tally.drawn), describe(outcome), shown(outcome.estimate.recall),
                  shown(outcome.estimate.elusion), shown(outcome.estimate.richness)});
    }
}

void report(const QStringList& arguments, const QCommandLineParser& options)
{
    if (!arguments[1].endsWith(".pdf", Qt::CaseInsensitive))
        throw InputError("The report's name must end in .pdf.");
    const Matter matter(arguments[0]);
    const MatterState state = stateOf(matter);
    const auto count = double(state.validations.size());
    if (count == 0)
        throw InputError("This matter has no validation.");
    const auto attempt = qsizetype(options.isSet("attempt") ? numberOf(options, "attempt", 1, count) : count);
    writeValidationReport(state, matter.settings().name, state.validations[attempt - 1], arguments[1]);
}

} // namespace

QList<Command> progressCommands()
{
    const QCommandLineOption recall("recall", "The recall to be shown", "RECALL", "0.8");
    const QList<QCommandLineOption> planning{recall,
                                             {"expected", "The recall that you believe was reached", "RECALL"},
                                             {"kept", "The search that documents were culled by", "QUERY"}};
    return {
        {"progress",
         "MATTER",
         "Print how a queue stands, with its stopping indicators, as CSV.",
         {{"queue", "Its name", "NAME", mainQueue},
          recall,
          {"cut-off", "A score to count above and below", "SCORE", "50"},
          {"gain", "Print the gain curve instead"}},
         progress},
        {"validation plan", "MATTER", "Say what a validation's sample would cost. Stores nothing.", planning, plan},
        {"validation start", "MATTER", "Freeze the population, draw the sample and print its ids.",
         planning + QList{reviewerOption}, start},
        {"validation close", "MATTER", "End the open attempt. What is left uncoded counts against it.", {}, close},
        {"validation list", "MATTER", "Print every attempt and its result as CSV.", {}, list},
        {"validation report",
         "MATTER FILE",
         "Write the report on an attempt, as a PDF.",
         {{"attempt", "Which, if not the latest", "N"}},
         report},
    };
}

} // namespace winnow::cli
