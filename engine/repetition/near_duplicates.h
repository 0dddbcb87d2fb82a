#pragma once

#include "engine/repetition/boilerplate.h"
#include "engine/repetition/groups.h"

namespace winnow {

/// The least percentage of their three-word runs that near-duplicates share.
inline constexpr int leastLikeness = 75;

/// Documents whose text is nearly the same, boilerplate aside.
struct NearDuplicates {
    /// The head of each is its longest, and the rest follow from the most like it to the least.
    DocumentGroups groups;
    /// By document: the percentage of three-word runs that it shares with its head. 100 only if it shares them all.
    std::vector<std::uint8_t> likeness;
};

/// Throws Cancelled soon after a stop.
NearDuplicates findNearDuplicates(const Index& index, const Boilerplate& boilerplate, const std::stop_token& stop);

} // namespace winnow
