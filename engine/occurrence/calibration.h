#pragma once

#include <span>

namespace winnow {

/// A document's margin from models that did not learn from it, and how it was coded.
struct Outcome {
    float margin = 0;
    bool hasTerm = false;
    bool positive = false;
};

/// Turns margins into probabilities, keeping their order among the documents with a term and among those without.
struct Calibration {
    float slope = 1;
    float intercept = 0;
    float withoutTerm = 0; ///< Added to the intercept for a document that has no term.

    float probability(float margin, bool hasTerm) const;
};

/// Platt's method, drawn towards leaving margins as they are while outcomes are few.
Calibration calibrate(std::span<const Outcome> outcomes);

} // namespace winnow
