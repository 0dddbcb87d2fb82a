#include "app/cli/command.h"
#include "engine/workbench/experiment.h"
#include "engine/workbench/scoring.h"

namespace winnow::cli {
namespace {

struct FoldedTruth {
    QStringList ids;
    std::vector<Label> labels;
    std::vector<int> folds;
};

FoldedTruth readFoldedTruth(const Matter& matter, const QString& path)
{
    const Table table = readTable(path, {"id", "label", "fold"});
    const int id = table.column({"id"});
    const int label = table.column({"label"});
    const int fold = table.column({"fold"});
    if (id < 0 || label < 0 || fold < 0)
        throw InputError(QString("%1 needs the columns id, label and fold.").arg(path));
    FoldedTruth truth;
    QSet<DocumentNumber> seen;
    for (const TableRow& row : table.rows) {
        const auto require = [&](bool holds, const QString& fault) {
            if (!holds)
                throw InputError(QString("%1: in row %2, %3.").arg(path, QString::number(row.number), fault));
        };
        bool isNumber = false;
        truth.ids << row.cells[id];
        truth.labels.push_back({matter.numberOf(row.cells[id]), row.cells[label] == "1"});
        truth.folds.push_back(row.cells[fold].toInt(&isNumber));
        require(row.cells[label] == "0" || row.cells[label] == "1", "the label is not 1 or 0");
        require(isNumber, "the fold is not a whole number");
        require(!seen.contains(truth.labels.back().document), "the id is that of an earlier row");
        seen << truth.labels.back().document;
    }
    return truth;
}

void crossvalidate(const QStringList& arguments, const QCommandLineParser& options)
{
    if (!options.isSet("truth") || !options.isSet("terms"))
        throw InputError("--truth FILE and --terms LIST are needed.");
    const Matter matter(arguments[0]);
    const FoldedTruth truth = readFoldedTruth(matter, options.value("truth"));
    const MatterState state = stateOf(matter);
    const std::vector<HeldOut> scores =
        crossValidate(state, readSoundTerms(state, options.value("terms")), truth.labels, truth.folds);
    printRow({"id", "windows", "combined"});
    for (qsizetype row = 0; row < truth.ids.size(); ++row)
        if (const HeldOut& one = scores[size_t(row)]; one.windows >= 0)
            printRow({truth.ids[row], QString::number(one.windows, 'g', 8), QString::number(one.combined, 'g', 8)});
}

} // namespace

QList<Command> scoreCommands()
{
    return {{"crossvalidate",
             "MATTER",
             "Score each document that hits a term by models trained on the other folds, as CSV.",
             {{"truth", "CSV with the columns id, label (1 or 0) and fold", "FILE"}, {"terms", "A term list", "LIST"}},
             crossvalidate}};
}

} // namespace winnow::cli
