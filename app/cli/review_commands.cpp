#include "app/cli/people_commands.h"
#include "engine/workbench/learning.h"
#include "engine/workbench/reading.h"
#include "engine/workbench/results.h"

namespace winnow::cli {
namespace {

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

/// The document with its occurrences of the terms of --field, which are scored if `scored`.
Reading readingOf(const Matter& matter, const QString& id, const QCommandLineParser& options, bool scored)
{
    const DocumentNumber number = matter.numberOf(id);
    const CodingField& field = matter.work().field(options.value("field"));
    MatterState state = stateOf(matter);
    state.highlights = highlightsOf(state);
    if (scored) {
        const auto scores = learnFromMarks(state, field.name);
        state.scores[field.name] = scores;
        const auto whole = shownScore(scores->scores, number);
        tell(whole ? QString("Whole document: %1, by %2.").arg(textOf(whole), scores->name)
                   : whatIsNeeded(*scores, field));
    }
    return readDocument(state, number, field.name, nullptr);
}

void occurrences(const QStringList& arguments, const QCommandLineParser& options)
{
    const Reading reading = readingOf(Matter(arguments[0]), arguments[1], options, true);
    printRow({"score", "word", "window", "number", "drivers", "mark"});
    for (const size_t place : bestFirst(reading.occurrences)) {
        const Occurrence& one = reading.occurrences[place];
        printRow({textOf(one.score), one.excerpt.hit, excerptOf(reading.document, one.window).hit,
                  QString::number(place + 1), driverWords(reading.document, one).join(' '),
                  !one.mark   ? ""
                  : *one.mark ? "yes"
                              : "no"});
    }
}

void mark(const QStringList& arguments, const QCommandLineParser& options)
{
    Matter matter(arguments[0]);
    const Reading reading = readingOf(matter, arguments[1], options, false);
    const size_t number = arguments[2].toUInt();
    const qsizetype call = QStringList{"no", "yes", "none"}.indexOf(arguments[3].toLower());
    if (number < 1 || number > reading.occurrences.size() || call < 0)
        throw InputError(QString("Give the number of one of its %1, then yes, no or none.")
                             .arg(counted(std::ssize(reading.occurrences), "occurrence")));
    storeMark(matter.work().database(),
              markOn(reading.document.number, reading.field, reading.occurrences[number - 1].range,
                     call == 2 ? std::nullopt : std::optional(call == 1)),
              reviewerOf(options));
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
    warnOfThirdParties(matter, decisions);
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

} // namespace

QList<Command> reviewCommands()
{
    const QCommandLineOption field("field", "Whose terms", "FIELD", privilegeField);
    return {
        {"search",
         "MATTER QUERY",
         "Print the id of each document that the query hits.",
         {{"count", "Print only how many there are"},
          {"snippets", "Print CSV with each one's date, sender, subject and first hit"},
          {"sort", "relevance, responsive, privileged, newest, oldest, subject or sender", "ORDER", "imported"}},
         search},
        {"occurrences",
         "MATTER ID",
         "Score a document's occurrences of a field's terms, best first, as CSV.",
         {field},
         occurrences},
        {"mark",
         "MATTER ID NUMBER CALL",
         "Teach the model that one occurrence is positive: yes, no or none.",
         {field, reviewerOption},
         mark},
        {"code",
         "MATTER FIELD CHOICE ID...",
         "Code documents. The choice none leaves the field blank.",
         {reviewerOption},
         code},
        {"undo", "MATTER", "Take back your last save.", {reviewerOption}, undo},
        {"decisions", "MATTER", "Print the current coding as CSV.", {}, decisions},
    };
}

} // namespace winnow::cli
