#pragma once

#include <QWidget>

namespace winnow::ui {

/// The legend: every key that works where the user is.
void showKeys(QWidget* window);

/// Finds a command by a few of its letters and runs it, or changes its key.
void searchCommands(QWidget* window);

} // namespace winnow::ui
