#pragma once

#include "engine/expertise/advisor.h"
#include "engine/expertise/classifier.h"
#include "engine/expertise/names.h"
#include "engine/expertise/signs.h"

namespace winnow {

/// What a firm's tags teach.
struct FirmLessons {
    PracticeClassifier classifier;
    Signs signs;
    AttorneyNames names;
    std::vector<PracticeExample> entries; ///< As examplesOf() gives them.
    /// Each attorney's recorded practices or, for one who has none, those inferred from their bio and matters.
    std::vector<std::vector<int>> practicesOf;
};

/// The up to three practices that stand out among `likelihoods`, best first. None if the text says nothing.
std::vector<PracticeScore> standingOut(const std::vector<float>& likelihoods);

/// The likelihood of each practice for an entry; all 0 if there is nothing to go by. An attorney is judged by their
/// bio and by the recorded practices of their matters. `entries` are as examplesOf() gives them.
std::vector<float> likelihoodsOf(int entry, const PracticeClassifier& classifier, const Advisor& advisor,
                                 const std::vector<PracticeExample>& entries);

} // namespace winnow
