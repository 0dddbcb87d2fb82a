#pragma once

#include "engine/workbench/reading.h"

class QWidget;

namespace winnow::ui {

/// Shows how the open document differs from each of its near-duplicates, of which it must have some.
void showDifferences(QWidget* parent, const std::shared_ptr<const Snapshot>& snapshot,
                     const std::shared_ptr<const Reading>& reading);

} // namespace winnow::ui
