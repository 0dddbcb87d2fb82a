#include "ui/matter/matter_page.h"

#include "ui/matter/import_page.h"

namespace winnow::ui {

MatterPage::MatterPage(Workbench& workbench) : PagedWorkspace("Matter")
{
    addPage("Import", new ImportPage(workbench));
}

} // namespace winnow::ui
