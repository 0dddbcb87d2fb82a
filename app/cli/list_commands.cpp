#include "app/cli/term_options.h"
#include "engine/search/parser.h"
#include "engine/terms/comparison.h"
#include "engine/terms/suggestions.h"
#include "engine/workbench/filters.h"
#include "engine/workbench/term_export.h"

namespace winnow::cli {
namespace {

void terms(const QStringList& arguments, const QCommandLineParser& options)
{
    if (options.isSet("other-side") && !options.isSet("export"))
        throw InputError("--other-side needs --export FILE.");
    const Matter matter(arguments[0]);
    const MatterState state = stateOf(matter);
    const auto [list, written] = namedList(state, arguments[1]);
    const auto report = run(matter, state, list, options);
    if (options.isSet("export"))
        exportReport(report, matter.settings().name, Audience(options.isSet("other-side")), options.value("export"));

    int failed = 0;
    printRow({"term", "documents", "with_family", "unique", "error", "occurrences"});
    for (int place = 0; place < written.size(); ++place) {
        const ReportLine line(report, place);
        if (!line.row()->term.enabled)
            continue;
        failed += line.row()->hasFailed() ? 1 : 0;
        printRow(line.row()->hasFailed() ? QStringList{written[place], {}, {}, {}, line.row()->hits.error, {}}
                                         : QStringList{written[place],
                                                       countOf(line.documents()),
                                                       countOf(line.withFamilies()),
                                                       countOf(line.unique()),
                                                       {},
                                                       QString::number(line.occurrences())});
    }
    const ReportLine any(report, ReportLine::anyTerm);
    tell(QString("Any term: %1 of %2 documents, %3 with their families.")
             .arg(countOf(any.documents()), countOf(report->report.population.documents), countOf(any.withFamilies())) +
         (failed ? ' ' + counted(failed, "line") + " could not be run; see the error column." : QString()));
}

void save(const QStringList& arguments, const QCommandLineParser& options)
{
    Matter matter(arguments[0]);
    const ListFile file = readListFile(arguments[2]);
    std::ranges::for_each(file.notices, tell);
    TermList list{.name = arguments[1], .field = responsiveField, .highlighted = true};
    for (const TermList& stored : termLists(matter.work().database()))
        list = stored.name.compare(list.name, Qt::CaseInsensitive) == 0 ? stored : list;
    list.terms = file.terms;
    list = storeVersion(matter.work().database(), list, options.value("note"), reviewerOf(options));
    tell(QString("Stored %1 as version %2.").arg(counted(list.terms.size(), "term")).arg(list.version));
}

void versions(const QStringList& arguments, const QCommandLineParser&)
{
    const Matter matter(arguments[0]);
    printRow({"list", "version", "reviewer", "time", "note"});
    for (const TermList& list : termLists(matter.work().database()))
        for (const TermVersion& version : versionsOf(matter.work().database(), list.id))
            printRow({list.name, QString::number(version.number), version.reviewer, version.time.toString(Qt::ISODate),
                      version.note});
}

void compareVersions(const QStringList& arguments, const QCommandLineParser& options)
{
    const Matter matter(arguments[0]);
    const MatterState state = stateOf(matter);
    const auto runVersion = [&](const QString& version) {
        TermList list = storedList(state, arguments[1]);
        list.terms = termsOf(matter.work().database(), list.id, version.toInt());
        return run(matter, state, list, options)->report;
    };
    const Comparison change = compare(runVersion(arguments[2]), runVersion(arguments[3]));
    const Judged responsive(state.coding, state.field(responsiveField), state.snapshot->size());
    const Judged privileged(state.coding, state.field(privilegeField), state.snapshot->size());
    printRow({"change", "documents", "coded_responsive", "coded_privileged"});
    for (const auto& [name, documents] : {std::pair{"gained", change.gained}, {"lost", change.lost}})
        printRow({name, countOf(documents), countOf(documents & responsive.positive),
                  countOf(documents & privileged.positive)});
    for (const QString& term : change.failed)
        tell(QString("“%1” is faulty, and hits nothing in this comparison.").arg(term));
}

void suggest(const QStringList& arguments, const QCommandLineParser& options)
{
    const Matter matter(arguments[0]);
    const MatterState state = stateOf(matter);
    const auto report = run(matter, state, namedList(state, arguments[1]).first, options);
    printRow({"term", "adds_documents", "finds_coded_positive", "adds_coded_negative"});
    for (const auto& [change, term, documents] : suggestAdditions(report->report, report->judged))
        printRow({term, countOf(documents), countOf(documents & report->judged.positive),
                  countOf(documents & report->judged.negative)});
}

void sampleUnhit(const QStringList& arguments, const QCommandLineParser& options)
{
    Matter matter(arguments[0]);
    const MatterState state = stateOf(matter);
    drawSample(matter, {run(matter, state, namedList(state, arguments[1]).first, options), ReportLine::noTerm},
               options);
}

void estimates(const QStringList& arguments, const QCommandLineParser&)
{
    const Matter matter(arguments[0]);
    printRow({"sample", "of", "field", "population", "seed", "drawn", "coded", "positive", "low", "high", "share"});
    for (const Sample& sample : samples(matter.work().database())) {
        const Estimate found(
            sample, Judged(matter.work().coding(), matter.work().field(sample.field), matter.collection().size()));
        QStringList cells{QString::number(sample.id), sample.name, sample.field};
        for (const qint64 number :
             std::initializer_list<qint64>{found.population, sample.seed, found.drawn, found.coded, found.positive,
                                           found.interval.low, found.interval.high})
            cells << QString::number(number);
        printRow(cells << found.summary());
    }
}

void listSearches(const QStringList& arguments, const QCommandLineParser&)
{
    const QList<SavedSearch> searches = savedSearches(Matter(arguments[0]).work().database());
    printRow({"name", "query"});
    for (const SavedSearch& search : searches)
        printRow({search.name, search.query});
}

void addSearch(const QStringList& arguments, const QCommandLineParser&)
{
    Matter matter(arguments[0]);
    tell("Read as: " + describe(parseQuery(arguments[2], searchFields(stateOf(matter)))));
    saveSearch(matter.work().database(), {arguments[1], arguments[2]});
}

void dropSearch(const QStringList& arguments, const QCommandLineParser&)
{
    removeSearch(Matter(arguments[0]).work().database(), arguments[1]);
}

} // namespace

QList<Command> listCommands()
{
    return {
        {"searches list", "MATTER", "Print the saved searches as CSV.", {}, listSearches},
        {"searches save", "MATTER NAME QUERY", "Save a search.", {}, addSearch},
        {"searches remove", "MATTER NAME", "Remove a saved search.", {}, dropSearch},
        {"terms", "MATTER LIST",
         "Report on a term list as CSV. LIST is a TXT, CSV, XLSX or DOCX file, or a stored list.",
         runOptions({{"export", "Also save the full report, as .xlsx, .csv or .pdf", "FILE"},
                     {"other-side", "Export the version that holds no coding, scores or notes"}}),
         terms},
        {"list save",
         "MATTER NAME FILE",
         "Store a file's terms as a new list, or as the next version of one.",
         {{"note", "What this version is", "TEXT", "Read from a file"}, reviewerOption},
         save},
        {"list versions", "MATTER", "Print every version of every stored list as CSV.", {}, versions},
        {"list compare",
         "MATTER NAME FROM TO",
         "Count what one version of a list gains and loses against another.",
         {runOptions().first()},
         compareVersions},
        {"list suggest", "MATTER LIST", "Suggest terms for the coded documents that the list misses.", runOptions(),
         suggest},
        {"list sample", "MATTER LIST", "Draw a random sample of what no term hits.",
         runOptions({{"size", "How many documents", "N", "400"}, reviewerOption}), sampleUnhit},
        {"estimates",
         "MATTER",
         "Print what each random sample shows, with its exact 95% interval, as CSV.",
         {},
         estimates},
    };
}

} // namespace winnow::cli
