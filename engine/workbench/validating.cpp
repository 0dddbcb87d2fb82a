#include "engine/workbench/validating.h"

#include "engine/workbench/queue_progress.h"
#include "engine/workbench/queues.h"

#include <QRandomGenerator>

namespace winnow {
namespace {

QByteArray strataOf(const MatterState& state, const QString& query, const std::stop_token& stop)
{
    const Snapshot& snapshot = *state.snapshot;
    const CodingField& field = state.field(responsiveField);
    const DocumentSet kept = populationOf(state, query, stop);
    QByteArray strata(snapshot.size(), char(Stratum::Purged));
    for (const DocumentNumber document : membersOf(snapshot.documents())) {
        const Choice* choice = field.choice(state.coding.choice(document, field.name));
        strata[document] = char(choice ? (choice->positive ? Stratum::Carried : Stratum::CodedNegative)
                                : !snapshot.features().withWords().testBit(document) ? Stratum::NoText
                                : kept.testBit(document)                             ? Stratum::Unreviewed
                                                                                     : Stratum::Culled);
    }
    for (const auto [document, positive] : state.labels(field.name))
        if (positive && strata[document] == char(Stratum::Carried))
            strata[document] = char(Stratum::Found);
    return strata;
}

} // namespace

double usualExpectedRecall(double target)
{
    return std::ceil(300 * target / (1 + 2 * target) - 1e-9) / 100;
}

ValidationPlan planValidation(const MatterState& state, const ValidationRequest& request, const std::stop_token& stop)
{
    const Validation validation{.id = int(state.validations.size()) + 1,
                                .field = responsiveField,
                                .query = request.query.trimmed(),
                                .strata = strataOf(state, request.query, stop),
                                .target = request.target,
                                .expected = request.expected.value_or(usualExpectedRecall(request.target))};
    if (validation.expected <= validation.target)
        throw InputError("The recall that you expect must be higher than the recall to be shown.");
    const RecallFrame frame = RecallFrame::of(validation);
    if (frame.found == 0)
        throw InputError("No document has been coded responsive yet, so there is no recall to show.");
    if (frame.unfound == 0)
        throw InputError("Every document with text is coded responsive, so there is nothing to sample.");
    return {validation, sampleSizeFor(frame, validation.target, validation.expected),
            progressOf(state, queueNamed(state, mainQueue), stop).perHour};
}

QStringList describe(const ValidationPlan& plan)
{
    const Validation& validation = plan.validation;
    const auto count = [&](Stratum stratum) { return grouped(validation.count(stratum)); };
    QStringList text{
        QString("The sample would be %1: %2.")
            .arg(counted(plan.size.documents, "document"), timeToReview(plan.size.documents, plan.perHour)),
        QString("It shows a recall of at least %1 if %2 responsive or skipped. If recall is really %3, it does so at "
                "least four times in five.")
            .arg(percentOf(validation.target),
                 plan.size.tolerated == 0 ? "none of them is"
                                          : "no more than " + grouped(plan.size.tolerated) + " of them are",
                 percentOf(validation.expected)),
        QString("%1 are coded responsive. The sample is drawn from %2 unreviewed, %3 coded not responsive and %4 "
                "culled by search.")
            .arg(count(Stratum::Found), count(Stratum::Unreviewed), count(Stratum::CodedNegative),
                 count(Stratum::Culled))};
    if (validation.count(Stratum::NoText) > 0)
        text << QString("%1 uncoded with no text are left out, and listed in the report. Review them from their own "
                        "queue first.")
                    .arg(count(Stratum::NoText));
    if (validation.id > 1)
        text << QString("This would be attempt %1. The earlier ones stay on the record, so it must meet a stricter "
                        "confidence, %2.")
                    .arg(QString::number(validation.id), percentOf(1 - 2 * RecallFrame::of(validation).tail()));
    return text;
}

Validation drawn(const ValidationPlan& plan, const QString& reviewer)
{
    Validation validation = plan.validation;
    DocumentSet unfound(validation.strata.size());
    for (DocumentNumber document = 0; document < unfound.size(); ++document)
        unfound.setBit(document, Stratum(validation.strata.at(document)) < Stratum::Found);
    validation.seed = QRandomGenerator::system()->generate();
    validation.sample = drawAtRandom(unfound, size_t(plan.size.documents), validation.seed);
    validation.reviewer = reviewer;
    validation.time = QDateTime::currentDateTimeUtc();
    return validation;
}

ValidationOutcome outcomeOf(const MatterState& state, const Validation& validation)
{
    ValidationOutcome outcome{validation};
    for (const DocumentNumber document : validation.sample) {
        outcome.answers << blindAnswer(state.coding, validation, document);
        const Choice* answer = state.field(validation.field).choice(outcome.answers.last());
        for (SampleTally* tally : {&outcome.tally, &outcome.strata.at(size_t(validation.strata[document]))}) {
            ++tally->drawn;
            tally->positive += answer && answer->positive ? 1 : 0;
            tally->skipped += answer ? 0 : 1;
        }
    }
    outcome.estimate = estimateRecall(RecallFrame::of(validation), outcome.tally);
    return outcome;
}

QString describe(const ValidationOutcome& outcome)
{
    const SampleTally& tally = outcome.tally;
    if (!outcome.isOver())
        return QString("%1 of %2 are coded. The result is shown once the attempt is closed.")
            .arg(grouped(tally.drawn - tally.skipped), counted(tally.drawn, "document"));
    return QString("A recall of at least %1 is %2. Of %3 in the sample, %4 responsive%5.")
        .arg(percentOf(outcome.validation.target), outcome.showsTarget() ? "shown" : "not shown",
             counted(tally.drawn, "document"), grouped(tally.positive) + (tally.positive == 1 ? " was" : " were"),
             tally.skipped == 0 ? "" : ", and " + grouped(tally.skipped) + " left uncoded count as responsive");
}

QString describe(const ShareEstimate& share)
{
    const int decimals = share.high < 0.01 ? 3 : share.high < 0.1 ? 2 : 1;
    const double unit = std::pow(10, decimals);
    const auto text = [&](double units) { return QString::number(units / unit, 'f', decimals) + '%'; };
    return QString("%1 (%2 to %3)")
        .arg(text(std::round(share.estimate * 100 * unit)), text(std::floor(share.low * 100 * unit + 1e-6)),
             text(std::abs(std::ceil(share.high * 100 * unit - 1e-6))));
}

QString labelOf(Stratum stratum)
{
    return QStringList{"Unreviewed",
                       "Coded not responsive",
                       "Culled by search",
                       "Coded responsive",
                       "Coded responsive in bulk or with a relative",
                       "Uncoded, with no text",
                       "Purged"}[int(stratum)];
}

} // namespace winnow
