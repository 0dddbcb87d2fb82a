#pragma once

#include "engine/review/validation.h"
#include "engine/workbench/state.h"

namespace winnow {

struct ValidationRequest {
    QString query;     ///< What kept documents in the review, such as the search terms. Empty if nothing was culled.
    double target = 0; ///< The recall to be shown.
    /// The recall that the lead believes was reached. The nearer to the target, the larger the sample.
    std::optional<double> expected;
};

/// A third as many misses as the target allows, rounded up to a whole percentage.
double usualExpectedRecall(double target);

/// Freezes the population and sizes the next attempt, without drawing or storing anything.
struct ValidationPlan {
    Validation validation;
    SampleSize size;
    double perHour = 0;
};

/// Throws InputError if nothing has been found, or nothing is left to sample.
ValidationPlan planValidation(const MatterState& state, const ValidationRequest& request,
                              const std::stop_token& stop = {});
/// What the sample will be drawn from, and what it will cost, in a few paragraphs.
QStringList describe(const ValidationPlan& plan);
/// The attempt with its sample drawn, ready to store. The seed is Winnow's, so that nobody can choose the sample.
Validation drawn(const ValidationPlan& plan, const QString& reviewer);

struct ValidationOutcome {
    Validation validation;
    std::array<SampleTally, 3> strata; ///< By Stratum.
    SampleTally tally;
    RecallEstimate estimate;
    QStringList answers; ///< By place in the sample; empty where it was skipped.

    bool showsTarget() const { return estimate.recall.low >= validation.target - 1e-9; }
    /// Whether there is a result. None is shown while a call in the sample could still be changed to improve it.
    bool isOver() const { return validation.closed.isValid(); }
};

ValidationOutcome outcomeOf(const MatterState& state, const Validation& validation);
/// The result in a sentence or two.
QString describe(const ValidationOutcome& outcome);
/// "91.2% (84.0% to 96.1%)", with the interval rounded outward.
QString describe(const ShareEstimate& share);
/// "Unreviewed", "Culled by search"...
QString labelOf(Stratum stratum);

/// Saves the report on an attempt, with every other attempt beside it, as a PDF. Throws InputError if it is not over.
void writeValidationReport(const MatterState& state, const QString& matterName, const Validation& validation,
                           const QString& path);

} // namespace winnow
