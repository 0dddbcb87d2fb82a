#include "app/cli/command.h"
#include "engine/review/simulation.h"
#include "engine/text/table.h"
#include "engine/workbench/learning.h"
#include "engine/workbench/reading.h"
#include "engine/workbench/results.h"

namespace winnow::cli {
namespace {

std::vector<QString> idsOf(const Matter& matter)
{
    std::vector<QString> ids;
    matter.collection().values(Attribute::Id, [&](size_t document, const QString& id) {
        ids.resize(std::max(ids.size(), document + 1));
        ids[document] = id;
    });
    return ids;
}

void printIds(const Matter& matter, std::span<const DocumentNumber> documents)
{
    for (const std::vector<QString> ids = idsOf(matter); const size_t document : documents)
        printLine(ids[document]);
}

QString textOf(std::optional<int> score)
{
    return score ? QString::number(*score) : QString();
}

void search(const QStringList& arguments, const QCommandLineParser& options)
{
    const auto order =
        Order(choiceOf(options, "sort",
                       {"relevance", "responsive", "privileged", "newest", "oldest", "subject", "sender", "imported"}));
    const Matter matter(arguments[0]);
    const MatterState state = stateOf(matter);
    Results results;
    try {
        results = findDocuments(state, arguments[1], order);
    } catch (const QueryError& error) {
        throw InputError(locatedMessage(error, arguments[1]));
    }
    if (options.isSet("count"))
        return printLine(QString::number(results.documents.size()));
    if (!options.isSet("snippets"))
        return printIds(matter, results.documents);
    printRow({"id", "date", "from", "subject", "snippet"});
    for (const Summary& row : summarize(state, results.documents, results.matcher.get()))
        printRow({row.id, row.metadata.date.toString(Qt::ISODate), row.metadata.from, row.metadata.title(),
                  (row.snippet.before.right(60) + row.snippet.hit + row.snippet.after.left(100)).trimmed()});
}

void occurrences(const QStringList& arguments, const QCommandLineParser&)
{
    const Matter matter(arguments[0]);
    const DocumentNumber number = matter.numberOf(arguments[1]);
    MatterState state = stateOf(matter);
    state.privilege = learnPrivilege(state);
    if (!state.privilege->model)
        tell(whatIsNeeded(*state.privilege));
    const Reading reading = readDocument(state, number, nullptr);
    printRow({"score", "word", "window"});
    for (const size_t place : bestFirst(reading.occurrences)) {
        const auto& [range, window, excerpt, score] = reading.occurrences[place];
        printRow({textOf(score), excerpt.hit, excerptOf(reading.document, window).hit});
    }
}

void code(const QStringList& arguments, const QCommandLineParser& options)
{
    Matter matter(arguments[0]);
    if (arguments[2].isEmpty())
        throw InputError("The choice is empty. To leave a field blank, give the choice none.");
    QList<Decision> decisions;
    for (const QString& id : arguments.mid(3))
        decisions.push_back({matter.numberOf(id), arguments[1], arguments[2].toLower() == "none" ? "" : arguments[2]});
    matter.work().record(decisions, reviewerOf(options));
}

void undo(const QStringList& arguments, const QCommandLineParser& options)
{
    const QList<Decision> undone = Matter(arguments[0]).work().undo(reviewerOf(options));
    if (undone.isEmpty())
        throw InputError(QString("%1 has no decision to undo.").arg(reviewerOf(options)));
    tell(QString("Undid %1.").arg(counted(undone.size(), "decision")));
}

void decisions(const QStringList& arguments, const QCommandLineParser&)
{
    const Matter matter(arguments[0]);
    const std::vector<QString> ids = idsOf(matter);
    printRow({"id", "field", "choice", "reviewer", "time"});
    for (const CodingField& field : matter.work().fields())
        for (const Decision& decision : matter.work().coding().standing(field.name))
            printRow({ids.at(size_t(decision.document)), field.name, decision.choice, decision.reviewer,
                      decision.time.toString(Qt::ISODate)});
}

void queue(const QStringList& arguments, const QCommandLineParser& options)
{
    const auto count = size_t(numberOf(options, "limit", 1, 1e9));
    const Matter matter(arguments[0]);
    MatterState state = stateOf(matter);
    state.ranking = learnRanking(state);
    if (state.ranking->scores.empty())
        tell("Nothing is ranked until a document is coded responsive; this is the order of import.");
    const std::vector<QString> ids = idsOf(matter);
    const std::vector<DocumentNumber> documents = prioritizedQueue(state);
    printRow({"id", "score"});
    for (const DocumentNumber document : std::span(documents).first(std::min(count, documents.size())))
        printRow({ids[size_t(document)], textOf(shownScore(state.ranking->scores, document))});
}

std::vector<Label> readTruth(const Matter& matter, const QString& path)
{
    const Table table = readTable(path, {"id", "label"});
    const int id = table.column({"id"});
    const int label = table.column({"label"});
    if (id < 0 || label < 0)
        throw InputError(QString("%1 needs the columns id and label.").arg(path));
    std::vector<Label> truth;
    for (const TableRow& row : table.rows) {
        if (row.cells[label] != "0" && row.cells[label] != "1")
            throw InputError(QString("%1: the label in row %2 is not 1 or 0.").arg(path, QString::number(row.number)));
        truth.push_back({matter.numberOf(row.cells[id]), row.cells[label] == "1"});
    }
    return truth;
}

void simulateReview(const QStringList& arguments, const QCommandLineParser& options)
{
    if (!options.isSet("truth"))
        throw InputError("--truth FILE is needed.");
    const Matter matter(arguments[0]);
    Simulation simulation{readTruth(matter, options.value("truth")),
                          {},
                          int(numberOf(options, "batch", 1, 1e9)),
                          numberOf(options, "until", 0, 1)};
    for (const QString& id : options.values("seed"))
        simulation.seeds.push_back(matter.numberOf(id));
    const MatterState state = stateOf(matter);
    printIds(matter, simulate(simulation, state.snapshot->features(), state.snapshot->families()));
}

} // namespace

QList<Command> reviewCommands()
{
    return {
        {"search",
         "MATTER QUERY",
         "Print the id of each document that the query hits.",
         {{"count", "Print only how many there are"},
          {"snippets", "Print CSV with each one's date, sender, subject and first hit"},
          {"sort", "relevance, responsive, privileged, newest, oldest, subject or sender", "ORDER", "imported"}},
         search},
        {"occurrences", "MATTER ID", "Score a document's privilege terms, best first, as CSV.", {}, occurrences},
        {"code",
         "MATTER FIELD CHOICE ID...",
         "Code documents. The choice none leaves the field blank.",
         {reviewerOption},
         code},
        {"undo", "MATTER", "Take back your last save.", {reviewerOption}, undo},
        {"decisions", "MATTER", "Print the current coding as CSV.", {}, decisions},
        {"queue",
         "MATTER",
         "Print the head of the prioritized queue as CSV.",
         {{"limit", "How many", "N", "20"}},
         queue},
        {"simulate",
         "MATTER",
         "Run the queue against known answers and print the ids in review order. Stores nothing.",
         {{"truth", "CSV with the columns id and label (1 or 0)", "FILE"},
          {"seed", "A document to code first; may be repeated", "ID"},
          {"batch", "Documents coded between rounds of training", "N", "1"},
          {"until", "The recall at which to stop", "RECALL", "1"}},
         simulateReview},
    };
}

} // namespace winnow::cli
