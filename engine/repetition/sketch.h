#pragma once

#include "engine/repetition/fingerprint.h"

namespace winnow {

/// MinHash: two texts agree in about the same share of these as of their three-word runs.
using Sketch = std::array<std::uint32_t, 64>;

/// How many of a sketch's numbers are looked up together.
inline constexpr size_t bandWidth = 4;

/// Adds a number for each three-word run, or one for all the words if they are fewer.
void addRuns(std::vector<std::uint32_t>& runs, Tokens words);

Sketch sketchOf(std::span<const std::uint32_t> runs);

/// Stands for the numbers of a sketch from `first` on, as many as a band has.
Fingerprint bandOf(const Sketch& sketch, size_t first);

} // namespace winnow
