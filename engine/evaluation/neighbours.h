#pragma once

#include "engine/learn/linear.h"
#include "engine/text/progress.h"

namespace winnow {

inline constexpr size_t neighbourCount = 3;

/// The two ways in which Chhatwal et al. judge a window of a positive document.
enum class Approach : std::uint8_t {
    One, ///< Its mean cosine with the nearest negative windows.
    Two, ///< That, divided by its mean cosine with the nearest other candidates.
};

/// How doubtful each candidate is as a positive example. Every pair is compared, so the neighbours are exact; any that
/// are lacking count as having nothing in common. Throws Cancelled soon after a stop.
std::vector<float> doubtsAbout(std::vector<SparseVector> candidates, std::vector<SparseVector> negatives,
                               Approach approach, const Monitor& monitor = {});

} // namespace winnow
