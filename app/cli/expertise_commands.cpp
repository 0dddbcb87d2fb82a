#include "app/cli/command.h"
#include "engine/expertise/advisor.h"
#include "engine/expertise/import.h"
#include "engine/workbench/reading.h"

namespace winnow::cli {
namespace {

void import(const QStringList& arguments, const QCommandLineParser& options)
{
    const FirmImport result =
        importFirm(arguments[0], {options.value("attorneys"), options.value("matters"), options.value("practices")});
    std::ranges::for_each(result.notices, tell);
    tell(describe(result));
}

void classify(const QStringList& arguments, const QCommandLineParser&)
{
    const Advisor advisor(readDirectory(arguments[0]));
    const QList<Narrative> narratives = readNarratives(arguments[1]);
    printRow({"id", "practice", "score"});
    for (const Narrative& narrative : narratives)
        for (const PracticeScore& answer : advisor.classify(narrative.text))
            printRow({narrative.id, answer.practice, QString::number(answer.score)});
}

void staff(const QStringList& arguments, const QCommandLineParser&)
{
    const Advisor advisor(readDirectory(arguments[0]));
    const QList<Narrative> narratives = readNarratives(arguments[1]);
    printRow({"id", "attorney", "score"});
    for (const Narrative& narrative : narratives)
        for (const AttorneyScore& answer : advisor.staff(narrative.text, 10))
            printRow({narrative.id, answer.id, QString::number(answer.score)});
}

void advise(const QStringList& arguments, const QCommandLineParser& options)
{
    const Matter matter(arguments[0]);
    const Advisor advisor(readDirectory(options.isSet("directory") ? options.value("directory") : matter.directory()));
    const Advice advice = adviceOn(matter.collection().document(matter.numberOf(arguments[1])), advisor);
    printRow({"kind", "name", "reason"});
    for (const PracticeScore& practice : advice.practices)
        printRow({"practice", practice.practice, {}});
    for (const AttorneyScore& attorney : advice.attorneys)
        printRow({"attorney", attorney.name, QString(attorney.reason).replace('\n', "; ")});
}

} // namespace

QList<Command> expertiseCommands()
{
    return {
        {"expertise import",
         "DIRECTORY",
         "Add to the firm's directory, one file, which is created if needed.",
         {{"attorneys", "A table of id, name, practices, bio", "FILE"},
          {"matters", "A table of id, narrative, practices, attorneys", "FILE"},
          {"practices", "A table of name, description", "FILE"}},
         import},
        {"expertise classify", "DIRECTORY FILE", "Rank the practice areas of each id,narrative in FILE.", {}, classify},
        {"expertise staff", "DIRECTORY FILE", "Rank ten attorneys for each id,narrative in FILE.", {}, staff},
        {"expertise advise",
         "MATTER ID",
         "Print a document's likely practice areas and whom to ask, as the sidebar does.",
         {{"directory", "The firm's directory; otherwise the one that the window uses", "FILE"}},
         advise},
    };
}

} // namespace winnow::cli
