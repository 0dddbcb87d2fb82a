#include "engine/evaluation/curve.h"

#include <algorithm>

namespace winnow {

std::vector<CurvePoint> precisionCurve(std::span<const ScoredLabel> labels)
{
    const auto positives = double(std::ranges::count(labels, true, &ScoredLabel::positive));
    if (positives == 0)
        return {};
    std::vector<ScoredLabel> ranked(labels.begin(), labels.end());
    std::ranges::sort(ranked, std::greater(), &ScoredLabel::score);

    std::vector<CurvePoint> curve;
    double found = 0;
    for (size_t i = 0; i < ranked.size(); ++i) {
        found += ranked[i].positive ? 1 : 0;
        if (i + 1 == ranked.size() || ranked[i + 1].score != ranked[i].score)
            curve.push_back({ranked[i].score, found / positives, found / double(i + 1)});
    }
    return curve;
}

CurvePoint pointAtRecall(std::span<const CurvePoint> curve, double recall)
{
    const auto reached = std::ranges::lower_bound(curve, std::min(recall, 1.0), {}, &CurvePoint::recall);
    return *std::ranges::max_element(reached, curve.end(), {}, &CurvePoint::precision);
}

double reviewSaved(std::span<const CurvePoint> curve, const CurvePoint& point)
{
    return 1 - point.recall * curve.back().precision / point.precision;
}

} // namespace winnow
