#include "engine/report/pdf.h"
#include "engine/workbench/lookups.h"
#include "engine/workbench/queue_progress.h"
#include "engine/workbench/seeding.h"
#include "engine/workbench/validating.h"

namespace winnow {
namespace {

using Cells = std::vector<std::vector<Cell>>;

Sheet section(const QString& name, const QStringList& paragraphs, const Cells& table = {})
{
    Sheet sheet{.name = name, .headerRow = int(paragraphs.size())};
    for (const QString& paragraph : paragraphs)
        sheet.rows.push_back({paragraph});
    sheet.rows.insert(sheet.rows.end(), table.begin(), table.end());
    if (table.empty())
        sheet.rows.emplace_back();
    return sheet;
}

QString timeOf(const MatterState& state, const QDateTime& time)
{
    return QLocale(QLocale::English).toString(time.toTimeZone(state.zone), "MMMM d, yyyy, HH:mm t");
}

QString confidenceOf(const Validation& validation)
{
    return QString::number(100 - 200 * RecallFrame::of(validation).tail(), 'g', 4) + '%';
}

Sheet result(const ValidationOutcome& outcome)
{
    const RecallEstimate& estimate = outcome.estimate;
    return section(
        "1. Result",
        {describe(outcome), QString("When the population was frozen, the review had found %1 and is estimated to have "
                                    "missed between %2 and %3.")
                                .arg(counted(outcome.validation.count(Stratum::Found), "responsive document"),
                                     grouped(estimate.missed.low), grouped(estimate.missed.high))},
        {{"Measure", "Meaning", "Estimate (" + confidenceOf(outcome.validation) + " interval)"},
         {"Recall", "The share of the responsive documents that the review found", describe(estimate.recall)},
         {"Elusion", "The responsive share of the documents that were sampled from", describe(estimate.elusion)},
         {"Richness", "The responsive share of those documents and the ones found", describe(estimate.richness)}});
}

Sheet population(const MatterState& state, const ValidationOutcome& outcome)
{
    const Validation& validation = outcome.validation;
    Cells rows{{"Documents", "In the population", "In the sample", "Responsive", "Left uncoded"}};
    const auto add = [&](const QString& name, int count, const SampleTally& tally) {
        rows.push_back({name, double(count), double(tally.drawn), double(tally.positive), double(tally.skipped)});
    };
    for (const Stratum stratum : {Stratum::Unreviewed, Stratum::CodedNegative, Stratum::Culled})
        add(labelOf(stratum), validation.count(stratum), outcome.strata[size_t(stratum)]);
    add("All that were sampled from", RecallFrame::of(validation).unfound, outcome.tally);
    for (const Stratum stratum : {Stratum::Found, Stratum::Carried, Stratum::NoText})
        rows.push_back({labelOf(stratum), double(validation.count(stratum)), "", "", ""});
    QStringList text{QString("The population was frozen on %1, at %2. Exact duplicates count once.")
                         .arg(timeOf(state, validation.time),
                              counted(validation.strata.size() - validation.count(Stratum::Purged), "document"))};
    const DocumentSet existing = state.snapshot->documents();
    qint64 purged = 0;
    for (DocumentNumber document = 0; document < std::min(existing.size(), validation.strata.size()); ++document)
        purged += !existing.testBit(document) && Stratum(validation.strata[document]) != Stratum::Purged ? 1 : 0;
    if (purged > 0)
        text << QString("Of those, %1 have since been purged from the matter, with their coding. Any that are in the "
                        "sample count as left uncoded.")
                    .arg(grouped(purged));
    if (validation.count(Stratum::Culled) > 0)
        text << "The culled documents are the uncoded ones outside the families that this search hit: " +
                    validation.query;
    return section("2. Population and sample", text, rows);
}

Sheet method(const MatterState& state, const Validation& validation)
{
    QStringList seeds;
    for (const Seed& seed : state.seeds)
        if (seed.model == validation.field && seed.time <= validation.time)
            seeds << labelOf(seed.kind).toLower();
    seeds.removeDuplicates();
    return section(
        "3. Method",
        {"Review. Reviewers coded documents in Winnow, where each decision retrains a ranking of the documents left "
         "(continuous active learning). " +
             (seeds.isEmpty() ? QString("The ranking learned only from this matter's coding.")
                              : "Besides this matter's coding, the ranking was seeded with: " + seeds.join(", ") + '.'),
         QString("Sample. Before any document was drawn, the recall to be shown was set at %1, and the sample was "
                 "sized to show it four times in five if the true recall was %2. "
                 "It is a simple random sample without replacement, drawn with the seed %3, which Winnow chose. Its "
                 "queue showed no scores and no earlier coding.")
             .arg(percentOf(validation.target), percentOf(validation.expected), QString::number(validation.seed)),
         QString(
             "Intervals. The number of missed documents has an exact hypergeometric interval, and the other intervals "
             "follow from it, rounded outward. "
             "A sample document that was left uncoded counts as responsive, except toward the end of an interval that "
             "this "
             "would narrow."),
         QString(
             "Attempts. Each end of the intervals of attempt k is wrong with a chance of at most 5% / (k × (k + 1)). "
             "However many attempts are made, the chance that any of them overstates recall is therefore below 5%."),
         QString("Limits. The calls on the documents found, and on the sample, are taken as correct. Documents coded "
                 "responsive in bulk or with a relative count as neither found nor missed. "
                 "The figures say nothing about the documents in section 5, about content that could not be read "
                 "(section 6), "
                 "or about documents imported after the population was frozen.")});
}

Sheet attempts(const MatterState& state)
{
    Cells rows{{"Attempt", "Frozen", "Sample", "Confidence", "Recall", "Outcome"}};
    for (const Validation& validation : state.validations) {
        const ValidationOutcome outcome = outcomeOf(state, validation);
        rows.push_back({QString::number(validation.id), timeOf(state, validation.time), grouped(outcome.tally.drawn),
                        confidenceOf(validation), outcome.isOver() ? describe(outcome.estimate.recall) : "",
                        percentOf(validation.target) + (!outcome.isOver()       ? ": being coded"
                                                        : outcome.showsTarget() ? " shown"
                                                                                : " not shown")});
    }
    return section("4. Every attempt in this matter", {}, rows);
}

/// Lists name documents by id alone, since a subject or a file name can be privileged.
std::vector<Sheet> lists(const MatterState& state, const ValidationOutcome& outcome)
{
    const Validation& validation = outcome.validation;
    const Collection collection = state.snapshot->collection();
    const auto ids = idsByNumber(collection);
    const auto listed = [](const QString& what, const QStringList& names) {
        return QString("%1 (%2)%3")
            .arg(what, grouped(names.size()), names.isEmpty() ? "." : ": " + names.join(", ") + '.');
    };

    QStringList noText;
    for (DocumentNumber document = 0; document < validation.strata.size(); ++document)
        if (Stratum(validation.strata[document]) == Stratum::NoText)
            noText << ids.value(document, "(purged)");
    QMap<QString, QStringList> byReason;
    for (const Exception& exception : collection.exceptions())
        if (exception.document < validation.strata.size() && !byReason[exception.problem.reason].endsWith(exception.id))
            byReason[exception.problem.reason] << exception.id;
    QStringList exceptions{byReason.isEmpty()
                               ? "There are none."
                               : "Some or all of the content of these documents could not be read, as of this report."};
    for (const auto& [reason, names] : byReason.asKeyValueRange())
        exceptions << listed("Reason: " + reason, names);
    QMap<QString, QStringList> byAnswer;
    for (qsizetype place = 0; const DocumentNumber document : validation.sample)
        byAnswer[outcome.answers[place++]] << ids.value(document, "(purged)");
    QStringList sample;
    for (const auto& [answer, names] : byAnswer.asKeyValueRange())
        sample << listed(answer.isEmpty() ? "Left uncoded" : state.field(validation.field).labelOf(answer), names);
    return {section("5. Documents with no text",
                    {noText.isEmpty()
                         ? "None was left uncoded."
                         : listed("Uncoded, with no word in the subject or body, and so beyond any search or ranking",
                                  noText)}),
            section("6. Processing exceptions", exceptions), section("7. The sample", sample)};
}

} // namespace

void writeValidationReport(const MatterState& state, const QString& matterName, const Validation& validation,
                           const QString& path)
{
    const ValidationOutcome outcome = outcomeOf(state, validation);
    if (!outcome.isOver())
        throw InputError("There is no result yet: " + describe(outcome));
    std::vector<Sheet> sheets{result(outcome), population(state, outcome), method(state, validation), attempts(state)};
    std::ranges::move(lists(state, outcome), std::back_inserter(sheets));
    writePdf(path,
             QString("Validation of the responsiveness review in %1: attempt %2")
                 .arg(matterName, QString::number(validation.id)),
             sheets, {.isProse = true});
}

} // namespace winnow
