#pragma once

#include "engine/expertise/advisor.h"
#include "engine/text/progress.h"

namespace winnow {

enum class PracticeGrouping : std::uint8_t { None, Hierarchy, Similarity };

/// One way of classifying, and how well it did under cross-validation.
struct MethodResult {
    EntryKind subject = EntryKind::Attorney;
    bool isJoined = false; ///< An attorney has their matters' text too, or a matter its attorneys' bios.
    bool usesDescriptions = false;
    PracticeGrouping grouping = PracticeGrouping::None;
    PracticeLearner learner = PracticeLearner::Blend;

    int classes = 0; ///< How many practices or groups there were to choose from, in the last fold.
    int trained = 0; ///< Examples, summed over the folds.
    int folds = 0;
    int tested = 0;
    int firstRight = 0;   ///< The first answer was one of the entry's practices or groups.
    int rightInThree = 0; ///< One of the first three was.
};

/// Entries to learn from, and entries to test on.
struct EntrySplit {
    std::vector<int> training, test;
};

/// Deals entries of one kind into folds so that no attorney is on both sides of any. A matter goes to the fold of its
/// first attorney, and is no part of the training of any fold that tests one of its team. Each entry is tested once.
std::vector<EntrySplit> splitByAttorney(const Advisor& advisor, const std::vector<int>& entries, int folds);

/// Basich and Chambers's comparison, with Winnow's blend beside their two models, on up to `mostEntries` tagged
/// attorneys and as many matters. A variant that the firm has no data for is left out. Throws InputError if too few
/// entries have both text and tags.
std::vector<MethodResult> compareMethods(const Advisor& advisor, int folds, int mostEntries,
                                         const Monitor& monitor = {});

/// The learner with most first answers right when it is used as Winnow uses it. A tie goes to the blend.
PracticeLearner bestLearner(const std::vector<MethodResult>& results);

/// The results as a table.
QStringList methodHeader();
QStringList cellsOf(const MethodResult& result);

} // namespace winnow
