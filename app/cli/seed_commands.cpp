#include "app/cli/command.h"
#include "engine/report/pdf.h"
#include "engine/workbench/model_export.h"
#include "engine/workbench/rankings.h"
#include "engine/workbench/seeding.h"
#include "engine/workbench/seeding_study.h"

namespace winnow::cli {
namespace {

void addSeed(const QStringList& arguments, const QCommandLineParser& options)
{
    const QStringList kinds{"description", "lexicon", "random", "drop-ins", "portable"};
    const auto isGiven = [&](const QString& kind) { return options.isSet(kind); };
    if (std::ranges::count_if(kinds, isGiven) != 1)
        throw InputError("Give one of --" + kinds.join(", --") + '.');
    const auto kind = std::ranges::find_if(kinds, isGiven);
    Matter matter(arguments[0]);
    const MatterState state = stateOf(matter);
    Seed given{.model = rankingTarget(state, options.value("model")).model,
               .kind = SeedKind(kind - kinds.begin()),
               .reviewer = reviewerOf(options)};
    if (given.isFromAnotherMatter() && !options.isSet("client"))
        throw InputError(
            "This comes from another matter. Confirm that it may be used, with --client same or --client consented.");
    if (given.isFromAnotherMatter())
        given.consent = seedConsents[choiceOf(options, "client", {"same", "consented"})];
    const NewSeed seed =
        newSeed(state, given, given.kind == SeedKind::Random ? QString() : options.value(*kind), progressMonitor());
    printLine(QString::number(storeSeed(matter.work().database(), seed.seed, seed.content)));
}

void listSeeds(const QStringList& arguments, const QCommandLineParser&)
{
    printRow({"seed", "model", "kind", "about", "confirmation", "reviewer", "time", "removed"});
    for (const Seed& seed : storedSeeds(Matter(arguments[0]).work().database()))
        printRow({QString::number(seed.id), seed.model, seedKindNames[int(seed.kind)], seed.about, seed.consent,
                  seed.reviewer, seed.time.toString(Qt::ISODate), seed.removed ? "yes" : "no"});
}

void dropSeed(const QStringList& arguments, const QCommandLineParser&)
{
    removeSeed(Matter(arguments[0]).work().database(), arguments[1].toInt());
}

void exportPortable(const QStringList& arguments, const QCommandLineParser& options)
{
    Matter matter(arguments[0]);
    const MatterState state = stateOf(matter);
    const QString name = rankingTarget(state, options.value("model")).model;
    const SeedKind kind = options.isSet("occurrence") ? SeedKind::OccurrenceModel : SeedKind::RankingModel;
    const PortableModel model = without(portableModel(state, name, kind, progressMonitor()), options.values("without"));
    for (const PortableWord& word : model.words)
        printLine(word.word);
    tell(portableModelCaution);
    if (options.isSet("to"))
        exportModel(model, name, options.value("to"), matter.work().database(), reviewerOf(options));
    else
        tell("Nothing was written. Once you have read the words, give --to FILE.");
}

void study(const QStringList& arguments, const QCommandLineParser& options)
{
    if (!options.isSet("truth") || !options.isSet("topics"))
        throw InputError("--truth FILE and --topics FILE are needed.");
    if (options.isSet("chart") && !options.value("chart").endsWith(".pdf", Qt::CaseInsensitive))
        throw InputError("The chart's name must end in .pdf.");
    const Matter matter(arguments[0]);
    const std::vector<StudyTopic> topics = readTopics(matter, options.value("topics"), options.value("truth"));
    const std::vector<SeedingResult> results =
        studySeeding(stateOf(matter), topics, int(numberOf(options, "seeds", 1, 1e4)), progressMonitor());
    const std::vector<Sheet> sheets = sheetsOf(results);
    for (const Sheet& sheet : sheets) {
        if (&sheet != &sheets.front())
            printLine({});
        printLine(sheet.name);
        for (const std::vector<Cell>& row : sheet.rows) {
            QStringList cells;
            std::ranges::transform(row, std::back_inserter(cells),
                                   [](const Cell& cell) { return std::get<QString>(cell); });
            printRow(cells);
        }
    }
    if (options.isSet("chart"))
        writePdf(options.value("chart"), "Seeding compared in " + matter.settings().name, sheets,
                 {.chart = chartOf(results)});
}

} // namespace

QList<Command> seedCommands()
{
    const QCommandLineOption model("model", "A field, or FIELD:CHOICE", "MODEL", responsiveField);
    return {
        {"seeds add",
         "MATTER",
         "Give a model something to start from, and print the seed's number.",
         {model,
          {"description", "What is sought, in words", "TEXT"},
          {"lexicon", "A list of search terms", "FILE"},
          {"random", "Serve at random until five are positive"},
          {"drop-ins", "An earlier matter, or a table with text and label", "PATH"},
          {"portable", "A model that another matter exported", "FILE"},
          {"client", "For those two: same or consented", "WHY"},
          reviewerOption},
         addSeed},
        {"seeds list", "MATTER", "Print every seed that has been used, as CSV.", {}, listSeeds},
        {"seeds remove", "MATTER NUMBER", "Stop using a seed, and erase its content.", {}, dropSeed},
        {"model export",
         "MATTER",
         "Print every word that a portable model would hold and, with --to, write it.",
         {model,
          {"occurrence", "The occurrence model, not the ranking"},
          {"without", "A word to leave out; may be repeated", "WORD"},
          {"to", "The file to write", "FILE"},
          reviewerOption},
         exportPortable},
        {"seeding",
         "MATTER",
         "Compare every kind of seeding against known answers, as Pickens and Gricks did. Stores nothing.",
         {{"truth", "CSV with an id column, and a column of 1 or 0 for each topic", "FILE"},
          {"topics", "CSV with the columns topic, query, description and lexicon", "FILE"},
          {"seeds", "How many hits of each query stand in for a person's seeds", "N", "64"},
          {"chart", "Also write a PDF with a chart", "FILE"}},
         study},
    };
}

} // namespace winnow::cli
