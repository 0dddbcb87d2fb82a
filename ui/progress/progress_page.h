#pragma once

#include "engine/workbench/workbench.h"
#include "ui/widgets/paged_workspace.h"

namespace winnow::ui {

/// The Progress workspace, where the lead runs the review and proves it.
class ProgressPage : public PagedWorkspace {
public:
    explicit ProgressPage(Workbench& workbench);
};

} // namespace winnow::ui
