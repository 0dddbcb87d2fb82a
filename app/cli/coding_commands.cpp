#include "app/cli/command.h"
#include "engine/review/reviewers.h"
#include "engine/workbench/audit.h"
#include "engine/workbench/passages.h"
#include "engine/workbench/quality.h"
#include "engine/workbench/recoding.h"

namespace winnow::cli {
namespace {

/// From arguments such as "privilege=yes". "none" is blank.
CodingValues valuesIn(const Work& work, const QStringList& arguments)
{
    CodingValues values;
    for (const QString& argument : arguments) {
        const QString typed = argument.section('=', 1);
        if (typed.trimmed().isEmpty())
            throw InputError(QString("Write “%1” as FIELD=VALUE. The value none leaves a field blank.").arg(argument));
        const CodingField& field = work.field(argument.section('=', 0, 0).trimmed());
        if (values.contains(field.name))
            throw InputError(QString("%1 is given twice. Join several choices with commas.").arg(field.name));
        values[field.name] = typed.toLower() == "none" ? QString() : field.valueFrom(typed);
    }
    return values;
}

void saveCoding(const QStringList& arguments, const QCommandLineParser& options)
{
    Matter matter(arguments[0]);
    const DocumentNumber document = matter.numberOf(arguments[1]);
    const MatterState state = stateOf(matter);
    const CodingValues saved = codingOf(state.fields, state.coding, document);
    const CodingValues chosen = withoutStaleDetails(state.fields, saved, valuesIn(matter.work(), arguments.mid(2)));
    if (const QList<BrokenRule> broken = rulesBrokenBy(state.fields, saved, chosen); !broken.isEmpty())
        throw InputError(broken.first().message);
    const BulkPlan spread = propagationOf(state, document, chosen);
    const bool removes = options.isSet("remove-privilege");
    QList<Decision> decisions = decisionsFor(state.coding, document, chosen, reviewerOf(options));
    if (options.isSet("queue"))
        decisions = checkedIn(state.coding, qualityQueue(state.fields, options.value("queue")), document, decisions);
    matter.work().record(decisions + spread.decisions + (removes ? spread.removals : QList<Decision>()),
                         reviewerOf(options));
    if (spread.changed > 0)
        tell(QString("Copied to %1.").arg(counted(spread.changed, "other document")));
    if (spread.losingPrivilege > 0)
        tell(QString(removes ? "Removed the privilege call on %1." : "Kept the privilege call on %1.")
                 .arg(counted(spread.losingPrivilege, "other document")));
}

void bulk(const QStringList& arguments, const QCommandLineParser& options)
{
    Matter matter(arguments[0]);
    const MatterState state = stateOf(matter);
    BulkCoding coding{findDocuments(state, arguments[1], Order::Imported).documents,
                      valuesIn(matter.work(), arguments.mid(2)),
                      BulkMode(choiceOf(options, "mode", {"add", "replace", "remove"}))};
    if (options.isSet("families"))
        coding.documents =
            membersOf(state.snapshot->families().completed(setOf(coding.documents, state.snapshot->size())));
    const BulkPlan plan = coding.plan(state.fields, state.coding);
    if (!plan.brokenRule.isEmpty())
        throw InputError(plan.brokenRule);
    tell(describePlan(plan, std::ssize(coding.documents)));
    if (!options.isSet("apply"))
        return tell("Nothing has been changed. Add --apply to do it.");
    const int changed = applyBulk(matter.work(), coding, plan, options.isSet("remove-privilege"), reviewerOf(options));
    tell(QString("Coded %1.").arg(counted(changed, "document")));
}

void redo(const QStringList& arguments, const QCommandLineParser& options)
{
    const QList<Decision> redone = Matter(arguments[0]).work().redo(reviewerOf(options));
    if (redone.isEmpty())
        throw InputError(QString("%1 has nothing to redo.").arg(reviewerOf(options)));
    tell(QString("Redid %1.").arg(counted(redone.size(), "decision")));
}

void note(const QStringList& arguments, const QCommandLineParser& options)
{
    Matter matter(arguments[0]);
    const Document document = matter.collection().document(matter.numberOf(arguments[1]));
    storePassageNote(matter.work().database(),
                     noteOn(document.number, findPassage(document, arguments[2]), arguments[3], reviewerOf(options)));
}

void printSheet(const Sheet& sheet)
{
    for (const std::vector<Cell>& row : sheet.rows) {
        QStringList cells;
        for (const Cell& cell : row)
            cells << std::get<QString>(cell);
        printRow(cells);
    }
}

void history(const QStringList& arguments, const QCommandLineParser&)
{
    const Matter matter(arguments[0]);
    printSheet(auditSheet(matter.collection(),
                          auditTrail(matter.work().database(), matter.work().coding(), matter.numberOf(arguments[1]))));
}

void audit(const QStringList& arguments, const QCommandLineParser& options)
{
    const Matter matter(arguments[0]);
    if (options.isSet("output"))
        tell(QString("Saved %1.").arg(counted(exportAuditLog(matter, options.value("output")), "row")));
    else
        printSheet(auditSheet(matter.collection(), auditTrail(matter.work().database(), matter.work().coding())));
}

void quality(const QStringList& arguments, const QCommandLineParser& options)
{
    const Matter matter(arguments[0]);
    if (!options.isSet("queue")) {
        const MatterState state = stateOf(matter);
        printRow({"queue", "name", "documents", "needs"});
        for (const QualityQueue& queue : qualityQueues(state.fields)) {
            const auto [documents, obstacle] = findingsOf(state, queue);
            printRow({queue.id, queue.name, obstacle.isEmpty() ? QString::number(documents.size()) : "", obstacle});
        }
        return;
    }
    QualityQueue queue = qualityQueue(matter.work().fields(), options.value("queue"));
    queue.percent = int(numberOf(options, "percent", 1, 100));
    const Results results = qualityFinder(queue)(stateOf(matter), Order::Relevance, {});
    printRow({"id", "reason"});
    for (const DocumentNumber document : results.documents)
        printRow({matter.collection().document(document, Collection::Text::Without).id, results.reasons[document]});
}

void confirm(const QStringList& arguments, const QCommandLineParser& options)
{
    Matter matter(arguments[0]);
    const QualityQueue queue = qualityQueue(matter.work().fields(), arguments[1]);
    QList<Decision> decisions;
    for (const QString& id : arguments.mid(2)) {
        const QList<Decision> confirmed = checkedIn(matter.work().coding(), queue, matter.numberOf(id));
        if (confirmed.isEmpty())
            throw InputError(QString("%1 has no call to confirm in this queue.").arg(id));
        decisions += confirmed;
    }
    matter.work().record(decisions, reviewerOf(options));
}

void reviewers(const QStringList& arguments, const QCommandLineParser&)
{
    const Matter matter(arguments[0]);
    const auto textOf = [](std::optional<double> number, int decimals) {
        return number ? QString::number(*number, 'f', decimals) : QString();
    };
    printRow({"reviewer", "documents", "hours", "per_hour", "checked", "overturned", "overturn_rate"});
    for (const ReviewerRecord& one : reviewerRecords(matter.work().fields(), matter.work().coding()))
        printRow({one.name, QString::number(one.coded.size()), textOf(one.hours, 2), textOf(one.perHour, 1),
                  QString::number(one.checked.size()), QString::number(one.overturned.size()),
                  textOf(one.overturnRate(), 3)});
}

} // namespace

QList<Command> codingCommands()
{
    const QCommandLineOption removal("remove-privilege", "Confirm that this may remove privilege calls");
    return {
        {"save",
         "MATTER ID FIELD=VALUE...",
         "Code a document as the window does, with rules and propagation.",
         {{"queue", "The queue of quality control that this is a check in", "QUEUE"}, removal, reviewerOption},
         saveCoding},
        {"bulk",
         "MATTER QUERY FIELD=VALUE...",
         "Count what coding a search's hits would change, and with --apply do it as one save.",
         {{"mode", "add, replace or remove", "MODE", "add"},
          {"families", "Include the hits' families"},
          {"apply", "Make the change"},
          removal,
          reviewerOption},
         bulk},
        {"redo", "MATTER", "Make again the save that you last undid.", {reviewerOption}, redo},
        {"note",
         "MATTER ID WORDS TEXT",
         "Write a note on the passage with these words. An empty text takes it back.",
         {reviewerOption},
         note},
        {"history", "MATTER ID", "Print everything that has been done to a document as CSV.", {}, history},
        {"audit", "MATTER", "Print the audit log as CSV.", {{"output", "Save it as CSV or XLSX", "FILE"}}, audit},
        {"quality",
         "MATTER",
         "Count the queues of quality control, or list one, as CSV.",
         {{"queue", "The one to list; sample:REVIEWER is a random sample", "QUEUE"},
          {"percent", "The size of a sample", "N", QString::number(QualityQueue().percent)}},
         quality},
        {"confirm",
         "MATTER QUEUE ID...",
         "Confirm documents' calls, which takes them off a queue of quality control.",
         {reviewerOption},
         confirm},
        {"reviewers", "MATTER", "Print each reviewer's pace and overturn rate as CSV.", {}, reviewers},
    };
}

} // namespace winnow::cli
