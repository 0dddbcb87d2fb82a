#include "ui/matter/matter_page.h"

#include "engine/workbench/team_desk.h"
#include "ui/matter/accounts_page.h"
#include "ui/matter/clawback_page.h"
#include "ui/matter/fields_page.h"
#include "ui/matter/import_page.h"
#include "ui/matter/overlay_page.h"
#include "ui/matter/people_page.h"
#include "ui/matter/privilege_log_page.h"
#include "ui/matter/production_page.h"
#include "ui/team/sharing_page.h"

namespace winnow::ui {

MatterPage::MatterPage(Workbench& workbench) : PagedWorkspace("Matter")
{
    addPage("Import", new ImportPage(workbench));
    addPage("Imports and exceptions", new AccountsPage(workbench));
    addPage("Fields", new FieldsPage(workbench));
    addPage("People", new PeoplePage(workbench));
    addPage("Overlays", new OverlayPage(workbench));
    addPage("Production", new ProductionPage(workbench));
    addPage("Privilege log", new PrivilegeLogPage(workbench));
    addPage("Clawback", new ClawbackPage(workbench));
    auto* team =
        addPage("Team", new SharingPage(
                            Shared::Matter, [&workbench] { return workbench.matter().folder().path; },
                            [&workbench] { return workbench.team() ? workbench.team()->failure() : QString(); }));
    connect(team, &SharingPage::shared, team, [team, &workbench] { team->attempt([&] { workbench.linkToTeam(); }); });
    connect(&workbench, &Workbench::teamChanged, team, &SharingPage::refresh);
}

} // namespace winnow::ui
