#pragma once

#include "engine/workbench/workbench.h"

#include <QWidget>

namespace winnow::ui {

/// Shows everything that has been done to a document, newest first. Throws if that cannot be read.
void showHistory(QWidget* parent, const Workbench& workbench, const Document& document);

} // namespace winnow::ui
