#include "engine/occurrence/calibration.h"

#include "engine/learn/linear.h"

#include <algorithm>

namespace winnow {
namespace {

constexpr int rounds = 50;
constexpr float leastSlope = 0.05F;

} // namespace

float Calibration::probability(float margin, bool hasTerm) const
{
    return logistic(slope * margin + intercept + (hasTerm ? 0 : withoutTerm));
}

Calibration calibrate(std::span<const Outcome> outcomes)
{
    Calibration fitted;
    // One bounded step of Newton's method for one parameter, under a normal prior around its default.
    const auto improve = [&](float Calibration::* parameter, double precision, auto inputOf) {
        double gradient = precision * (fitted.*parameter - Calibration().*parameter);
        double curvature = precision;
        for (const Outcome& outcome : outcomes) {
            const double probability = fitted.probability(outcome.margin, outcome.hasTerm);
            const double input = inputOf(outcome);
            gradient += (probability - outcome.positive) * input;
            curvature += probability * (1 - probability) * input * input;
        }
        fitted.*parameter -= float(std::clamp(gradient / curvature, -0.5, 0.5));
    };
    for (int round = 0; round < rounds; ++round) {
        improve(&Calibration::intercept, 0.25, [](const Outcome&) { return 1; });
        improve(&Calibration::withoutTerm, 1, [](const Outcome& outcome) { return !outcome.hasTerm; });
        improve(&Calibration::slope, 4, [](const Outcome& outcome) { return outcome.margin; });
        fitted.slope = std::max(fitted.slope, leastSlope);
    }
    return fitted;
}

} // namespace winnow
