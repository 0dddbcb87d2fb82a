#pragma once

#include <span>
#include <vector>

namespace winnow {

struct ScoredLabel {
    float score = 0;
    bool positive = false;
};

/// What comes of reviewing everything that scores `threshold` or more.
struct CurvePoint {
    float threshold = 0;
    double recall = 0;
    double precision = 0;
};

/// One point for each distinct score, from the highest down. Equal scores are taken together, so a tie earns the
/// scorer nothing. The last point is that of reviewing everything. Empty if nothing is positive.
std::vector<CurvePoint> precisionCurve(std::span<const ScoredLabel> labels);

/// The most precise of the points that reach `recall`. The curve must not be empty.
CurvePoint pointAtRecall(std::span<const CurvePoint> curve, double recall);

/// The share of the curve's items that score below a point of it, and so need no review.
double reviewSaved(std::span<const CurvePoint> curve, const CurvePoint& point);

} // namespace winnow
