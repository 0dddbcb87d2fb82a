#pragma once

#include "engine/learn/sampling.h"
#include "engine/store/coding.h"
#include "engine/store/validations.h"

namespace winnow {

/// The sizes that a validation's figures rest on.
struct RecallFrame {
    int found = 0;   ///< Coded positive.
    int unfound = 0; ///< What the sample is drawn from.
    int attempt = 1;

    static RecallFrame of(const Validation& validation);

    /// The chance that either end of this attempt's intervals is wrong. The first attempt has the usual 2.5%, and
    /// later ones less, so that the chance that any attempt ever overstates recall stays below 5%.
    double tail() const { return 0.05 / (attempt * (attempt + 1.0)); }
};

struct SampleSize {
    int documents = 0;
    int tolerated = 0; ///< The target is shown if no more of them than this are positive or skipped.
};

/// The smallest sample that shows the `target` recall four times in five if the true recall is `expected`.
SampleSize sampleSizeFor(const RecallFrame& frame, double target, double expected);

struct SampleTally {
    int drawn = 0;
    int positive = 0;
    int skipped = 0;
};

/// A share, from 0 to 1, with its interval.
struct ShareEstimate {
    double estimate = 0;
    double low = 0;
    double high = 0;
};

/// Skipped documents count as positive, except toward the end of an interval that they would then narrow.
struct RecallEstimate {
    Interval missed;
    ShareEstimate elusion; ///< The positives' share of what was not found.
    ShareEstimate recall;
    ShareEstimate richness;
};

RecallEstimate estimateRecall(const RecallFrame& frame, const SampleTally& sample);

/// The choice made for a document in the validation's queue while it was open; empty if there is none.
QString blindAnswer(const Coding& coding, const Validation& validation, DocumentNumber document);

} // namespace winnow
