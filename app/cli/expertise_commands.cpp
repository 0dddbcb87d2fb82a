#include "app/cli/command.h"
#include "engine/expertise/advice.h"
#include "engine/expertise/audit.h"
#include "engine/expertise/browse.h"
#include "engine/expertise/methods.h"
#include "engine/expertise/profile.h"
#include "engine/expertise/schema.h"
#include "engine/expertise/starter.h"
#include "engine/text/decode.h"
#include "engine/text/file.h"
#include "engine/workbench/firm.h"

#include <QFileInfo>

namespace winnow::cli {
namespace {

const QCommandLineOption screensOption("matter", "Leave out the attorneys who are screened from this matter", "MATTER");
const QCommandLineOption pastOption("past-matters", "Past matters rather than attorneys");

EntryKind kindOf(const QCommandLineParser& options)
{
    return options.isSet(pastOption) ? EntryKind::Matter : EntryKind::Attorney;
}

Advisor advisorFor(const QString& directory, const QString& matter = {})
{
    Advisor advisor = learnFirm(readDirectory(directory));
    if (!matter.isEmpty())
        advisor.screened = screenedAttorneys(Matter(matter));
    return advisor;
}

Advisor audited(Advisor advisor)
{
    advisor.audit = auditTags(advisor, progressMonitor());
    return advisor;
}

QString oneLine(QString reason)
{
    return reason.replace('\n', "; ");
}

std::optional<bool> verdictOf(const QString& word)
{
    const qsizetype place = QStringList{"no", "yes", "undo"}.indexOf(word.toLower());
    if (place < 0)
        throw InputError(QString("“%1” is none of yes, no and undo.").arg(word));
    return place == 2 ? std::nullopt : std::optional(place == 1);
}

FirmTable mappedSource(FirmTableKind kind, const QString& path, const QStringList& maps)
{
    QStringList headings, targets;
    for (const QString& map : maps) {
        if (map.startsWith(nameOf(kind) + ':')) {
            headings << map.section(':', 1).section('=', 0, -2);
            targets << map.section('=', -1).trimmed().toLower();
        }
    }
    FirmTable file = readFirmSource(kind, path, headings, progressMonitor());
    for (qsizetype i = 0; i < headings.size(); ++i)
        mapColumn(file, headings[i], targets[i]);
    return file;
}

void import(const QStringList& arguments, const QCommandLineParser& options)
{
    for (const QString& map : options.values("map"))
        if (!map.contains('=') || !QStringList{"attorneys", "matters", "practices"}.contains(map.section(':', 0, 0)))
            throw InputError("--map takes a file, a column and what to import it as, such as attorneys:Ref=id.");
    QList<FirmTable> files;
    if (options.isSet("starter-list"))
        files << readStarterList();
    for (const auto kind : {FirmTableKind::Attorneys, FirmTableKind::Matters, FirmTableKind::Practices})
        for (const QString& path : options.values(nameOf(kind)))
            files << mappedSource(kind, path, options.values("map"));
    if (options.isSet("preview")) {
        printRow({"file", "column", "imported_as", "first_value"});
        for (const auto& [kind, path, table, mapping, notices, blanksClear] : files) {
            for (qsizetype column = 0; column < mapping.size(); ++column)
                printRow({nameOf(kind), table.header[column], mapping[column],
                          table.rows.empty() ? QString() : table.rows[0].cells[column].simplified().left(80)});
            std::ranges::for_each(notices, tell);
        }
        return;
    }
    const FirmImport result = importFirm(arguments[0], files);
    std::ranges::for_each(result.notices, tell);
    tell(describe(result));
}

void classify(const QStringList& arguments, const QCommandLineParser&)
{
    const Advisor advisor = advisorFor(arguments[0]);
    const QList<Narrative> narratives = readNarratives(arguments[1]);
    printRow({"id", "practice", "score"});
    for (const Narrative& narrative : narratives)
        for (const auto [practice, score] : rankPractices(advisor, narrative.text))
            printRow({narrative.id, advisor.firm.practices[practice].name, QString::number(score)});
}

void staff(const QStringList& arguments, const QCommandLineParser& options)
{
    const Advisor advisor = advisorFor(arguments[0], options.value(screensOption));
    const QList<Narrative> narratives = readNarratives(arguments[1]);
    printRow({"id", "attorney", "score"});
    for (const Narrative& narrative : narratives)
        for (const SuggestedAttorney& answer : rankAttorneys(advisor, narrative.text, 10))
            printRow({narrative.id, advisor.firm.attorneys[answer.attorney].id, QString::number(answer.score)});
}

void team(const QStringList& arguments, const QCommandLineParser& options)
{
    const Advisor advisor = advisorFor(arguments[0], options.value(screensOption));
    const Firm& firm = advisor.firm;
    const TeamProposal proposal =
        proposeTeam(advisor, decodeText(readFile(arguments[1])), size_t(numberOf(options, "size", 1, 50)));
    if (options.isSet("pitch"))
        return exportPitch(advisor, proposal, options.value("pitch"));
    printRow({"kind", "id", "name", "detail"});
    for (const PracticeScore& likely : proposal.practices)
        printRow({"practice",
                  {},
                  firm.practices[likely.practice].name,
                  std::ranges::count(proposal.uncovered, likely.practice) > 0 ? "nobody to suggest" : ""});
    for (const SuggestedAttorney& member : proposal.team)
        printRow({"attorney", firm.attorneys[member.attorney].id, firm.shownNameOf(member.attorney),
                  oneLine(reasonFor(firm, member))});
    for (const SimilarMatter& similar : proposal.matters) {
        const PastMatter& matter = firm.matters[similar.matter];
        printRow({"matter", matter.id, matter.shownTitle(), matter.isPublishable() ? "publishable" : "confidential"});
    }
}

void advise(const QStringList& arguments, const QCommandLineParser& options)
{
    const Matter matter(arguments[0]);
    const Advisor advisor =
        advisorFor(options.isSet("directory") ? options.value("directory") : matter.directory(), arguments[0]);
    const Firm& firm = advisor.firm;
    const Advice advice = adviceOn(matter.collection().document(matter.numberOf(arguments[1])), advisor);
    printRow({"kind", "name", "reason"});
    for (const PracticeScore& likely : advice.practices)
        printRow({"practice", firm.practices[likely.practice].name, {}});
    for (const SuggestedAttorney& each : advice.toAsk)
        printRow({"attorney", firm.shownNameOf(each.attorney), oneLine(reasonFor(firm, each))});
    for (const AttorneyOnDocument& each : advice.present)
        printRow({"on document", firm.shownNameOf(each.attorney), describe(advisor, each)});
}

void search(const QStringList& arguments, const QCommandLineParser& options)
{
    const Advisor advisor = audited(advisorFor(arguments[0]));
    const Firm& firm = advisor.firm;
    const std::vector<int> found =
        searchFirm(advisor, {kindOf(options), options.value("words"), options.value("practice"),
                             options.value("office"), options.value("industry"), options.value("language")});
    printRow({"id", "name", "recorded", "inferred", "office", options.isSet(pastOption) ? "publishable" : "departed"});
    for (const int number : found) {
        QStringList inferred;
        for (const PracticeScore& likely : inferredPractices(advisor, number))
            inferred << firm.practices[likely.practice].name;
        const FirmEntry& entry = firm.entry(number);
        printRow({entry.id, firm.shownNameOf(number), entry.practices().join(';'), inferred.join(';'),
                  entry.offices.join(';'), entry.isMarked() ? "yes" : "no"});
    }
}

void show(const QStringList& arguments, const QCommandLineParser& options)
{
    const Advisor advisor = audited(advisorFor(arguments[0], options.value(screensOption)));
    const Firm& firm = advisor.firm;
    const int entry = firm.entryWithId(kindOf(options), arguments[1]);
    printRow({"kind", "name", "sentences", "matters"});
    printRow({nameOf(kindOf(options)), firm.shownNameOf(entry), firm.textOf(entry), {}});
    for (const SupportedPractice& each : practicesWithSupport(advisor, entry)) {
        QStringList matters;
        for (const int matter : each.matters)
            matters << firm.matters[matter].id;
        printRow(
            {nameOf(each.standing), firm.practices[each.practice].name, each.sentences.join(' '), matters.join(';')});
    }
    for (const int other : options.isSet(pastOption) ? std::vector<int>() : similarAttorneys(advisor, entry, 5))
        printRow({"similar", firm.shownNameOf(other), {}, {}});
}

void queue(const QStringList& arguments, const QCommandLineParser&)
{
    const Advisor advisor = audited(advisorFor(arguments[0]));
    const Firm& firm = advisor.firm;
    printRow({"kind", "id", "name", "practice", "question", "score"});
    for (const auto& [entry, practice, isDoubtful, score] : openQuestions(advisor))
        printRow({nameOf(firm.kindOf(entry)), firm.entry(entry).id, firm.shownNameOf(entry),
                  firm.practices[practice].name, isDoubtful ? "doubtful" : "missing", QString::number(score, 'f', 2)});
}

void correct(const QString& directory, const FirmCorrection& correction, const QCommandLineParser& options)
{
    logCorrection(Database(directory, directorySchema()), correction, reviewerOf(options));
}

void tag(const QStringList& arguments, const QCommandLineParser& options)
{
    const Firm firm = readDirectory(arguments[0]);
    const QString practice = firm.practices[firm.practiceNamed(arguments[2])].name;
    correct(arguments[0], {kindOf(options), arguments[1], practice, verdictOf(arguments[3])}, options);
}

template <EntryKind kind>
void mark(const QStringList& arguments, const QCommandLineParser& options)
{
    correct(arguments[0], {kind, arguments[1], {}, verdictOf(arguments[2])}, options);
}

void screen(const QStringList& arguments, const QCommandLineParser& options)
{
    Matter matter(arguments[0]);
    if (options.isSet("directory")) {
        readDirectory(options.value("directory"));
        matter.setDirectory(QFileInfo(options.value("directory")).absoluteFilePath());
    }
    if (options.isSet("screen")) {
        const Firm firm = readDirectory(matter.directory());
        for (const QString& id : options.values("screen"))
            setScreened(matter, firm.entry(firm.entryWithId(EntryKind::Attorney, id)).id, true, reviewerOf(options));
    }
    for (const QString& id : options.values("lift")) {
        if (!screenedAttorneys(matter).contains(id))
            throw InputError(QString("No attorney with the id “%1” is screened from this matter.").arg(id));
        setScreened(matter, id, false, reviewerOf(options));
    }
    QStringList screened = screenedAttorneys(matter).values();
    screened.sort();
    printRow({"kind", "value"});
    printRow({"directory", matter.directory()});
    for (const QString& id : screened)
        printRow({"screened", id});
}

void depth(const QStringList& arguments, const QCommandLineParser&)
{
    const Advisor advisor = audited(advisorFor(arguments[0]));
    printRow({"practice", "group", "recorded", "inferred", "matters"});
    for (int number = 0; const auto [recorded, inferred, matters] : depthOf(advisor)) {
        const Practice& practice = advisor.firm.practices[number++];
        printRow({practice.name, practice.group, QString::number(recorded), QString::number(inferred),
                  QString::number(matters)});
    }
}

void compare(const QStringList& arguments, const QCommandLineParser& options)
{
    const std::vector<MethodResult> results =
        compareMethods(advisorFor(arguments[0]), int(numberOf(options, "folds", 2, 20)),
                       int(numberOf(options, "sample", 40, 1e6)), progressMonitor());
    printRow(methodHeader());
    for (const MethodResult& result : results)
        printRow(cellsOf(result));
    if (options.isSet("adopt"))
        setPracticeLearner(Database(arguments[0], directorySchema()), bestLearner(results));
    tell("Best: " + practiceLearnerNames[int(bestLearner(results))] +
         ". In use: " + practiceLearnerNames[int(readDirectory(arguments[0]).learner)] + '.');
}

} // namespace

QList<Command> expertiseCommands()
{
    const QString source = " in CSV, XLSX or JSON, or a folder of pages";
    return {
        {"expertise import",
         "DIRECTORY",
         "Add to the firm's directory, one file, which is created if needed.",
         {{"attorneys", "Attorneys" + source, "FILE"},
          {"matters", "Past matters" + source, "FILE"},
          {"practices", "Practice areas" + source, "FILE"},
          {"starter-list", "Add Winnow's list of practice areas to the firm's own"},
          {"map", "What to import a column as, such as attorneys:Ref=id; repeats", "MAP"},
          {"preview", "Print what each column would be imported as, and import nothing"}},
         import},
        {"expertise classify", "DIRECTORY FILE", "Rank the practice areas of each id,narrative in FILE.", {}, classify},
        {"expertise staff",
         "DIRECTORY FILE",
         "Rank ten attorneys for each id,narrative in FILE.",
         {screensOption},
         staff},
        {"expertise team",
         "DIRECTORY FILE",
         "Print the practices, a team and the closest past matters for the description in a text file.",
         {{"size", "How many attorneys", "N", "5"},
          {"pitch", "Save a pitch instead, as .pdf, .xlsx or .csv", "FILE"},
          screensOption},
         team},
        {"expertise advise",
         "MATTER ID",
         "Print a document's likely practice areas, whom to ask and the attorneys on it, as the sidebar does.",
         {{"directory", "The firm's directory; otherwise the one that the window uses", "FILE"}},
         advise},
        {"expertise search",
         "DIRECTORY",
         "List attorneys with their recorded and inferred practices.",
         {{"words", "Each must be in the name, the bio or a matter", "TEXT"},
          {"practice", "In this practice area or group", "NAME"},
          {"office", "In this office", "NAME"},
          {"industry", "In this industry", "NAME"},
          {"language", "Who speak this language", "NAME"},
          pastOption},
         search},
        {"expertise show",
         "DIRECTORY ID",
         "Print an attorney's practices with what supports each, and similar attorneys.",
         {pastOption, screensOption},
         show},
        {"expertise queue", "DIRECTORY", "List the missing and doubtful tags, surest first.", {}, queue},
        {"expertise tag",
         "DIRECTORY ID PRACTICE yes|no|undo",
         "Accept or reject an attorney's tag, or take that back.",
         {pastOption, reviewerOption},
         tag},
        {"expertise departed",
         "DIRECTORY ID yes|no|undo",
         "Mark an attorney as departed.",
         {reviewerOption},
         mark<EntryKind::Attorney>},
        {"expertise publishable",
         "DIRECTORY ID yes|no|undo",
         "Mark a past matter as publishable.",
         {reviewerOption},
         mark<EntryKind::Matter>},
        {"expertise matter",
         "MATTER",
         "Print or change a matter's directory and the attorneys who are screened from it.",
         {{"directory", "Use this directory from now on", "FILE"},
          {"screen", "Screen this attorney; repeats", "ID"},
          {"lift", "Lift this attorney's screen; repeats", "ID"},
          reviewerOption},
         screen},
        {"expertise depth", "DIRECTORY", "Count the attorneys and past matters of each practice area.", {}, depth},
        {"expertise compare",
         "DIRECTORY",
         "Cross-validate Basich and Chambers's methods, and Winnow's blend, on the firm's own tags.",
         {{"folds", "How many folds", "N", "5"},
          {"sample", "At most this many attorneys, and as many matters", "N", "2000"},
          {"adopt", "Use the model that does best from now on"}},
         compare},
    };
}

} // namespace winnow::cli
