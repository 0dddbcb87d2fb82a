#pragma once

#include "engine/evaluation/folds.h"
#include "engine/workbench/state.h"

namespace winnow {

/// The fold of each label's document, with families, threads and near-duplicates kept together.
std::vector<int> foldsOf(const Snapshot& snapshot, std::span<const Label> labels);

} // namespace winnow
