#include "app/cli/command.h"
#include "engine/deliver/log_record.h"
#include "engine/text/error.h"
#include "engine/workbench/privilege_log.h"

namespace winnow::cli {
namespace {

void privilegeLog(const QStringList& arguments, const QCommandLineParser& options)
{
    const DeliveryState state = deliveryStateOf(arguments[0], nullptr, progressMonitor());
    const DocumentSet documents =
        loggedDocuments(state, options.isSet("production") ? int(numberOf(options, "production", 1, 1e6)) : 0);
    LogStyle style{.hasSubjects = options.isSet("subjects"),
                   .hasFileNames = options.isSet("file-names"),
                   .hasNotes = options.isSet("notes")};
    if (options.isSet("title"))
        style.title = options.value("title");
    const PrivilegeLog log = exportPrivilegeLog(state, documents, arguments[1], style);
    printLine(QString("Logged %1.").arg(counted(std::ssize(log.entries), "document")));
    std::ranges::for_each(log.warnings(), tell);
}

void describeInLog(const QStringList& arguments, const QCommandLineParser& options)
{
    Matter matter(arguments[0]);
    const DocumentNumber document = matter.numberOf(arguments[1]);
    if (!isProtectiveCall(matter.work().coding().choice(document, privilegeField)))
        throw InputError(QString("%1 is not coded privileged, so it has no entry in the log.").arg(arguments[1]));
    if (options.isSet("text"))
        storeDescription(matter.work().database(), document, options.value("text"), reviewerOf(options));
    const DeliveryState state = deliveryStateOf(arguments[0], nullptr, progressMonitor());
    for (const LogEntry& entry : privilegeLogOf(state, setOf({&document, 1}, state.keptBack.size())).entries) {
        printLine(entry.description);
        std::ranges::for_each(entry.warnings, tell);
    }
}

} // namespace

QList<Command> logCommands()
{
    return {
        {"privilege-log",
         "MATTER FILE",
         "Save the privilege log as XLSX, CSV or PDF.",
         {{"production", "Only this one's documents", "N"},
          {"title", "Its heading", "TEXT"},
          {"subjects", "Add subject lines"},
          {"file-names", "Add file names"},
          {"notes", "Add reviewers' notes"}},
         privilegeLog},
        {"describe",
         "MATTER ID",
         "Print a document's description in the privilege log.",
         {{"text", "Replace it; an empty text goes back to the draft", "TEXT"}, reviewerOption},
         describeInLog},
    };
}

} // namespace winnow::cli
