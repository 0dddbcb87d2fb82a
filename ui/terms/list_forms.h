#pragma once

#include "engine/terms/list_file.h"
#include "engine/workbench/term_export.h"
#include "ui/widgets/dialogs.h"

namespace winnow::ui {

/// Takes pasted terms, or a file's, for a list. `name` is null when the list is new and must be named.
/// If `taken` throws, the form stays open and says why.
void askForTerms(QWidget* parent, const QString& name,
                 const std::function<void(const QString& name, const ListFile& terms)>& taken);

/// Asks whom a report is for, and where to save it.
void askForExport(QWidget* parent, const QString& name,
                  const std::function<void(Audience, const QString& path)>& chosen);

} // namespace winnow::ui
