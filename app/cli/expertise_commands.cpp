#include "app/cli/directory_commands.h"
#include "engine/expertise/advice.h"
#include "engine/expertise/audit.h"
#include "engine/expertise/browse.h"
#include "engine/expertise/corpus.h"
#include "engine/expertise/methods.h"
#include "engine/expertise/profile.h"
#include "engine/expertise/schema.h"
#include "engine/text/decode.h"
#include "engine/text/file.h"
#include "engine/text/listing.h"
#include "engine/workbench/firm.h"

namespace winnow::cli {
namespace {

const QCommandLineOption screensOption("matter", "Leave out the attorneys who are screened from this matter", "MATTER");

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

QList<Narrative> narrativesFor(const Advisor& advisor, const QString& path)
{
    const QList<Narrative> narratives = readNarratives(path);
    QStringList ids;
    for (const Narrative& narrative : narratives)
        if (advisor.corpus->lexicon.count(narrative.text).empty())
            ids << narrative.id;
    if (!ids.isEmpty())
        tell("These have no word that the firm uses, so their rankings mean nothing: " + someOf(ids) + '.');
    return narratives;
}

void classify(const QStringList& arguments, const QCommandLineParser&)
{
    const Advisor advisor = advisorFor(arguments[0]);
    const QList<Narrative> narratives = narrativesFor(advisor, arguments[1]);
    printRow({"id", "practice", "score"});
    for (const Narrative& narrative : narratives)
        for (const auto [practice, score] : rankPractices(advisor, narrative.text))
            printRow({narrative.id, advisor.firm.practices[practice].name, QString::number(score)});
}

void staff(const QStringList& arguments, const QCommandLineParser& options)
{
    const Advisor advisor = advisorFor(arguments[0], options.value(screensOption));
    const QList<Narrative> narratives = narrativesFor(advisor, arguments[1]);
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
    const QList<Command> questions{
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
        {"expertise depth", "DIRECTORY", "Count the attorneys and past matters of each practice area.", {}, depth},
        {"expertise compare",
         "DIRECTORY",
         "Cross-validate Basich and Chambers's methods, and Winnow's blend, on the firm's own tags.",
         {{"folds", "How many folds", "N", "5"},
          {"sample", "At most this many attorneys, and as many matters", "N", "2000"},
          {"adopt", "Use the model that does best from now on"}},
         compare},
    };
    return directoryCommands() + questions;
}

} // namespace winnow::cli
