#include "app/cli/command.h"
#include "engine/search/query.h"
#include "engine/workbench/clawback.h"

namespace winnow::cli {
namespace {

/// The commands that deal with a kind of hold.
QString commandsFor(HoldKind kind)
{
    const QString code = "winnow-cli code MATTER privilege yes|partly|no ID";
    switch (kind) {
    case HoldKind::Undecided:
        return code + "\n    winnow-cli waive MATTER QUERY --reason TEXT";
    case HoldKind::LapsedWaiver:
        return code;
    case HoldKind::Unmarked:
        return "winnow-cli redact MATTER ID WORDS\n    " + code;
    case HoldKind::StaleRedaction:
        return "winnow-cli unredact MATTER ID\n    winnow-cli redact MATTER ID WORDS";
    case HoldKind::StrayRedaction:
        return code + "\n    winnow-cli unredact MATTER ID";
    case HoldKind::Hidden:
        return code + "\n    winnow-cli clear MATTER ID\n    winnow-cli clear-hidden MATTER QUERY";
    default:
        return code + "\n    winnow-cli clear MATTER ID";
    }
}

/// With the words, where they are in no text that could be opened and read.
QString accountOf(const ProductionHold& hold)
{
    return hold.id + ": " + hold.reason + (hold.kind == HoldKind::Metadata ? " “" + hold.words + "”" : QString());
}

/// Runs a command's work, and turns a refusal or a faulty query into a full account for the user.
template <typename Work>
auto explaining(const QString& query, const Work& work)
{
    try {
        return work();
    } catch (const QueryError& error) {
        throw InputError(locatedMessage(error, query));
    } catch (const ProductionRefused& refused) {
        QMap<HoldKind, QStringList> byKind;
        for (const ProductionHold& hold : refused.holds)
            byKind[hold.kind] << accountOf(hold);
        QStringList parts;
        for (const auto& [kind, lines] : byKind.asKeyValueRange())
            parts << lines.join('\n') + "\n  " + remedyFor(kind) + "\n    " + commandsFor(kind);
        throw InputError((parts << refused.message()).join("\n\n"));
    }
}

void report(const ProductionResult& result)
{
    printLine(describe(result.record));
    std::ranges::for_each(result.notices, tell);
}

void printHolds(const QList<ProductionHold>& holds)
{
    printRow({"id", "hold", "reason", "words"});
    for (const ProductionHold& hold : holds)
        printRow({hold.id, holdName(hold.kind), hold.reason, hold.words.simplified()});
}

void produceHits(const QStringList& arguments, const QCommandLineParser& options)
{
    ProductionRequest request{arguments[1], arguments[2], options.value("prefix"), reviewerOf(options)};
    if (!options.isSet("prefix"))
        throw InputError("Give the Bates numbers' prefix, as in --prefix ACME.");
    if (options.isSet("start"))
        request.start = qint64(numberOf(options, "start", 1, 1e12));
    if (options.isSet("digits"))
        request.digits = int(numberOf(options, "digits", 3, 12));
    const ProductionResult result =
        explaining(request.query, [&] { return produce(arguments[0], request, nullptr, progressMonitor()); });
    report(result);
    if (result.record.withheld + result.record.redacted > 0)
        tell(
            QString("For its log: winnow-cli privilege-log MATTER log.xlsx --production %1").arg(result.record.number));
}

DocumentSet scopeOf(const DeliveryState& state, const QString& query)
{
    return explaining(query, [&] { return familiesOfHits(state.matter, query); });
}

void holds(const QStringList& arguments, const QCommandLineParser&)
{
    const DeliveryState state = deliveryStateOf(arguments[0], nullptr, progressMonitor());
    const ProductionCheck check = checkProduction(state, scopeOf(state, arguments[1]), progressMonitor());
    printHolds(check.holds);
    tell(describe(check));
    std::ranges::for_each(check.notices, tell);
}

void clear(const QStringList& arguments, const QCommandLineParser& options)
{
    Matter matter(arguments[0]);
    const DocumentNumber document = matter.numberOf(arguments[1]);
    Database& work = matter.work().database();
    if (options.isSet("withdraw"))
        return tell(QString("Withdrew %1.")
                        .arg(counted(withdrawClearances(work, {&document, 1}, reviewerOf(options)), "clearance")));
    const DeliveryState state = deliveryStateOf(arguments[0], nullptr, progressMonitor());
    const QList<ProductionHold> found = checkProduction(state, setOf({&document, 1}, state.keptBack.size())).holds;
    if (found.isEmpty())
        throw InputError(QString("%1 is not held.").arg(arguments[1]));
    clearHolds(work, found, options.value("reason"), reviewerOf(options));
    for (const ProductionHold& hold : found)
        tell("Cleared " + accountOf(hold));
}

void clearHidden(const QStringList& arguments, const QCommandLineParser& options)
{
    const DeliveryState state = deliveryStateOf(arguments[0], nullptr, progressMonitor());
    QList<ProductionHold> found = checkProduction(state, scopeOf(state, arguments[1]), progressMonitor()).holds;
    found.removeIf([](const ProductionHold& hold) { return hold.kind != HoldKind::Hidden; });
    clearHolds(Matter(arguments[0]).work().database(), found, options.value("reason"), reviewerOf(options));
    printHolds(found);
    tell(QString("Cleared the hidden content of %1 to go.").arg(counted(found.size(), "document")));
}

void waive(const QStringList& arguments, const QCommandLineParser& options)
{
    Matter matter(arguments[0]);
    const DeliveryState state = deliveryStateOf(arguments[0], nullptr, progressMonitor());
    const DocumentSet documents = scopeOf(state, arguments[1]);
    if (options.isSet("withdraw"))
        return tell(QString("Withdrew %1.")
                        .arg(counted(withdrawClearances(matter.work().database(), membersOf(documents),
                                                        reviewerOf(options), waiverKind),
                                     "waiver")));
    const WaiverPlan plan = planWaiver(state, documents);
    const bool records = options.isSet("reason");
    if (records && plan.allowed.empty())
        throw InputError(describe(plan));
    if (records)
        storeWaiver(matter.work().database(), plan.allowed, options.value("reason"), reviewerOf(options));

    const std::vector<QString> ids = idsOf(matter);
    printRow({"id", "waiver", "why_not"});
    for (const size_t document : plan.allowed)
        printRow({ids[document], records ? "recorded" : "allowed", ""});
    for (const auto& [reason, barred] : plan.barred.asKeyValueRange())
        for (const size_t document : barred)
            printRow({ids[document], "refused", reason});
    tell(describe(plan) + (records ? "\nThe waiver is recorded." : "\nNothing is recorded until you give --reason."));
}

void productions(const QStringList& arguments, const QCommandLineParser& options)
{
    const Matter matter(arguments[0]);
    const Database& work = matter.work().database();
    if (options.isSet("production")) {
        const int number = productionNumbered(work, int(numberOf(options, "production", 1, 1e6))).number;
        printRow({"id", "begbates", "endbates", "treatment"});
        for (const SentItem& item : itemsOfProduction(work, number))
            printRow({item.id, item.bates.begin(), item.bates.end(), formName(item.form)});
        return;
    }
    printRow({"number", "kind", "time", "reviewer", "bates", "documents", "withheld", "redacted", "query", "folder"});
    for (const ProductionRecord& one : storedProductions(work))
        printRow({QString::number(one.number), one.isClawback ? "clawback" : "production",
                  one.time.toString(Qt::ISODate), one.reviewer, one.range, QString::number(one.documents),
                  QString::number(one.withheld), QString::number(one.redacted), one.query, one.folder});
}

void clawback(const QStringList& arguments, const QCommandLineParser& options)
{
    if (options.isSet("output"))
        return report(explaining({}, [&] {
            return clawBack(arguments[0], options.value("output"), reviewerOf(options), nullptr, progressMonitor());
        }));
    const DeliveryState state = deliveryStateOf(arguments[0], nullptr, progressMonitor());
    printRow({"id", "begbates", "endbates", "production", "reason", "replacement"});
    for (const RecalledItem& item : pendingClawback(state))
        printRow({item.sent.id, item.sent.bates.begin(), item.sent.bates.end(), QString::number(item.sent.production),
                  item.reason, formName(item.replacement.form)});
    for (const ProductionHold& hold : producedRepeaters(state))
        tell(QString("Look also at %1, which was produced. %2").arg(hold.id, hold.reason));
}

} // namespace

void warnOfClawback(const Command& command, const QString& path)
{
    const QStringList concerned{"code",           "save",   "bulk",    "undo",        "redo",
                                "overlay import", "redact", "produce", "productions", "status"};
    try {
        if (!concerned.contains(command.name) || !hasProduced({path}))
            return;
        if (const QString alert = clawbackAlert(stateOf(Matter(path))); !alert.isEmpty())
            tell(alert + " See: winnow-cli clawback MATTER");
    } catch (const Error& error) { // The command itself has succeeded.
        tell("What has been produced could not be checked for privilege. " + error.message());
    }
}

QList<Command> deliverCommands()
{
    const QCommandLineOption reason("reason", "Why, for the record", "TEXT");
    const QCommandLineOption withdraw("withdraw", "Take it back");
    const QCommandLineOption production("production", "Only this one's documents", "N");
    return {
        {"produce",
         "MATTER QUERY FOLDER",
         "Write a production of the hits and their families to a new folder, or say what is held.",
         {{"prefix", "What each Bates number starts with", "TEXT"},
          {"start", "The first number; otherwise the next free one", "N"},
          {"digits", "How many digits a new prefix's numbers have; otherwise 7", "N"},
          reviewerOption},
         produceHits,
         true},
        {"holds",
         "MATTER QUERY",
         "Print as CSV what would stop a production of the hits and their families.",
         {},
         holds},
        {"clear",
         "MATTER ID",
         "Let one held document go, after reading it.",
         {reason, withdraw, reviewerOption},
         clear},
        {"clear-hidden",
         "MATTER QUERY",
         "Let the hidden content of the hits and their families go.",
         {reason, reviewerOption},
         clearHidden},
        {"waive",
         "MATTER QUERY",
         "Print which undecided hits and relatives may go without a privilege decision; with a reason, let them.",
         {reason, withdraw, reviewerOption},
         waive},
        {"productions", "MATTER", "Print what has been delivered as CSV.", {production}, productions},
        {"clawback",
         "MATTER",
         "Print as CSV the produced documents that are now privileged.",
         {{"output", "Write the notice list, replacements and supplemental log here", "FOLDER"}, reviewerOption},
         clawback,
         true},
    };
}

} // namespace winnow::cli
