#pragma once

#include "ui/widgets/dialogs.h"

namespace winnow::ui {

/// Asks about a new matter, creates it, and passes on its folder.
void askForNewMatter(QWidget* parent, const TextCallback& created);

} // namespace winnow::ui
