#include "app/cli/command.h"
#include "engine/search/query.h"
#include "engine/workbench/overlays.h"

namespace winnow::cli {
namespace {

void exportCoding(const QStringList& arguments, const QCommandLineParser& options)
{
    try {
        const int count = exportOverlay(stateOf(Matter(arguments[0])), options.value("query"), arguments[1]);
        tell(QString("Exported the coding of %1.").arg(counted(count, "document")));
    } catch (const QueryError& error) {
        throw InputError(locatedMessage(error, options.value("query")));
    }
}

QStringList mappingOf(const Table& table, const Work& work, const QCommandLineParser& options)
{
    QStringList mapping = guessOverlayMapping(table, work.fields());
    for (const QString& pair : options.values("column")) {
        const int column = table.column({pair.section('=', 0, -2)});
        if (column < 0)
            throw InputError(
                QString("--column takes COLUMN=FIELD. The file's columns are: %1.").arg(table.header.join(", ")));
        const QString wanted = pair.section('=', -1).trimmed();
        const QString target = wanted.isEmpty()            ? QString()
                               : wanted.toLower() == u"id" ? overlayIdColumn
                                                           : work.field(wanted).name;
        std::ranges::replace(mapping, target, QString());
        mapping[column] = target;
    }
    return mapping;
}

void importCoding(const QStringList& arguments, const QCommandLineParser& options)
{
    Matter matter(arguments[0]);
    Work& work = matter.work();
    const Table table = readOverlay(arguments[1], work.fields());
    const OverlayPlan plan =
        previewOverlay(stateOf(matter), table, mappingOf(table, work, options), options.isSet("empty-blanks"));
    printRow({"id", "field", "before", "after", "removes_privilege"});
    for (const OverlayChange& change : plan.changes)
        printRow({change.id, change.field, change.before, change.after, change.removesPrivilege ? "yes" : "no"});
    tell(describe(plan));
    if (!options.isSet("apply"))
        return tell("Nothing is changed until you give --apply.");
    if (!plan.unknownIds.isEmpty() && !options.isSet("skip-unknown"))
        throw InputError("Nothing was changed. To leave out the rows with unknown ids, give --skip-unknown.");

    const bool removes = options.isSet("remove-privilege");
    work.follow();
    checkOverlayIsCurrent(plan, work.coding());
    work.record(plan.decisions(removes), reviewerOf(options));
    tell(describeApplied(plan, removes) + (plan.losingPrivilege > 0 && !removes ? " See --remove-privilege." : ""));
}

} // namespace

QList<Command> overlayCommands()
{
    return {
        {"overlay export",
         "MATTER FILE",
         "Save the coding as CSV, DAT or XLSX, with a row for each coded document.",
         {{"query", "A row for each of its hits instead", "QUERY"}},
         exportCoding},
        {"overlay import",
         "MATTER FILE",
         "Print as CSV what a table of coding would change; with --apply, change it.",
         {{"apply", "Make the changes"},
          {"remove-privilege", "Confirm that this may remove privilege calls"},
          {"column", "Say which field, or the id, a column is; repeats", "COLUMN=FIELD"},
          {"empty-blanks", "An empty cell blanks its field"},
          {"skip-unknown", "Leave out rows whose id is not in the matter"},
          reviewerOption},
         importCoding},
    };
}

} // namespace winnow::cli
