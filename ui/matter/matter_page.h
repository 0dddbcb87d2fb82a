#pragma once

#include "engine/workbench/workbench.h"
#include "ui/widgets/paged_workspace.h"

namespace winnow::ui {

/// The Matter workspace: what goes into the matter, and what comes out.
class MatterPage : public PagedWorkspace {
public:
    explicit MatterPage(Workbench& workbench);
};

} // namespace winnow::ui
