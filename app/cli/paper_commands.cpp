#include "app/cli/term_options.h"
#include "engine/evaluation/paper_table.h"
#include "engine/occurrence/training.h"
#include "engine/workbench/experiment.h"

#include <QFileInfo>

namespace winnow::cli {
namespace {

template <typename Number>
std::vector<Number> numbersOf(const QCommandLineParser& options, const QString& option, Number least, Number most)
{
    std::vector<Number> numbers;
    for (const QString& text : options.value(option).split(',')) {
        bool isNumber = false;
        const double number = text.toDouble(&isNumber);
        if (!isNumber || !(number >= least && number <= most))
            throw InputError(
                QString("--%1 takes numbers from %2 to %3, with commas between.").arg(option).arg(least).arg(most));
        numbers.push_back(Number(number));
    }
    return numbers;
}

PaperRecipe recipeOf(const QCommandLineParser& options)
{
    const bool selects = options.isSet("cut-off");
    if (options.isSet("select") && !selects && !options.isSet("sweep"))
        throw InputError("--select needs --cut-off X or --sweep.");
    return {int(numberOf(options, "window", 1, 500)),
            numbersOf(options, "dropout", 0.0, 0.9),
            numbersOf(options, "epochs", 1, 100),
            Approach(choiceOf(options, "select", {"one", "two"})),
            selects ? std::optional(float(numberOf(options, "cut-off", 0, 10))) : std::nullopt,
            options.isSet("sweep")};
}

/// The matter to train on, then those to test on.
std::vector<LabelledMatter> labelledMatters(const QString& first, const QCommandLineParser& options)
{
    const QStringList paths = QStringList{first} + options.values("test");
    const QStringList truths = options.values("truth");
    if (!truths.isEmpty() && options.isSet("field"))
        throw InputError("Give --truth or --field, not both.");
    if (!truths.isEmpty() && truths.size() != paths.size())
        throw InputError("Give one --truth for each matter, in the order of the matters.");
    std::vector<LabelledMatter> matters;
    for (qsizetype i = 0; i < paths.size(); ++i) {
        if (i > 0 && QFileInfo(paths[i]) == QFileInfo(first))
            throw InputError("--test needs a matter other than the one that is trained on.");
        const Matter matter(paths[i]);
        const MatterState state = stateOf(matter);
        matters.push_back({paths[i], state,
                           truths.isEmpty() ? state.labels(matter.work().field(options.value("field")).name)
                                            : readLabels(matter, truths[i])});
    }
    return matters;
}

void paper(const QStringList& arguments, const QCommandLineParser& options)
{
    if (!options.isSet("terms"))
        throw InputError("--terms LIST is needed.");
    const PaperRecipe recipe = recipeOf(options);
    const std::vector<LabelledMatter> matters = labelledMatters(arguments[0], options);
    QStringList terms;
    for (const TermList list = namedList(matters.front().state, options.value("terms")).first;
         const Term& term : list.terms)
        if (term.enabled)
            terms << term.text;
    const Monitor monitor = progressMonitor();
    const Study study = studyOf(matters, terms, monitor);
    for (const auto& [name, state, labels] : matters)
        if (const QString caveat = samplingCaveat(state, labels); !caveat.isEmpty())
            tell(name + ": " + caveat);

    printRow(paperColumns());
    std::vector<std::vector<Trial>> byTerm;
    for (const QString& term : terms) {
        byTerm.push_back(runPaper(study, byTerm.size(), recipe, monitor));
        if (std::ranges::any_of(byTerm.back(), &Trial::hasFailed))
            tell(QString("%1 has rows without figures. A term needs %2 positive and %2 negative documents, and every "
                         "training set needs windows of both once boilerplate and the cut-off have taken theirs.")
                     .arg(term, QString::number(examplesNeeded)));
        std::ranges::for_each(paperRows(study, term, byTerm.back()), printRow);
        std::fflush(stdout); // The next term may take minutes.
    }
    if (terms.size() > 1)
        std::ranges::for_each(paperRows(study, "Any scored term", pooled(byTerm)), printRow);
}

} // namespace

QList<Command> paperCommands()
{
    return {{"paper",
             "MATTER",
             "Measure the published CNN-per-term method on coded documents, as CSV. Stores nothing.",
             {{"terms", "A term list: a file, or the name of a stored one", "LIST"},
              {"field", "The coding to learn", "FIELD", privilegeField},
              {"truth", "Instead, CSV with the columns id and label (1 or 0); one for each matter", "FILE"},
              {"window", "Words either side of an occurrence", "N", QString::number(windowRadius)},
              {"dropout", "The rates that the grid search tries", "X,...", "0.2,0.5"},
              {"epochs", "The numbers of epochs that it tries", "N,...", "2,5,10"},
              {"select", "How nearest neighbours judge positive windows: one or two", "WAY", "one"},
              {"cut-off", "Train only on positive windows that they score this or less", "X"},
              {"sweep", "Add an SVM for each cut-off from 0.6 to 1"},
              {"test", "Test on this matter instead of cross-validating; may be repeated", "MATTER"}},
             paper}};
}

} // namespace winnow::cli
