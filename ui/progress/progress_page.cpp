#include "ui/progress/progress_page.h"

#include "ui/progress/overview_page.h"
#include "ui/progress/quality_page.h"
#include "ui/progress/queues_page.h"
#include "ui/progress/seeds_page.h"
#include "ui/progress/validation_page.h"

namespace winnow::ui {

ProgressPage::ProgressPage(Workbench& workbench) : PagedWorkspace("Progress")
{
    addPage("Overview", new OverviewPage(workbench));
    addPage("Queues", new QueuesPage(workbench));
    addPage("Seeds", new SeedsPage(workbench));
    addPage("Validation", new ValidationPage(workbench));
    addPage("Quality", new QualityPage(workbench));
}

} // namespace winnow::ui
