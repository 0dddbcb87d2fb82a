#pragma once

#include "engine/review/portable.h"
#include "ui/progress/lead_page.h"
#include "ui/widgets/text_table.h"

namespace winnow::ui {

/// What the models start from, and models for other matters to start from.
class SeedsPage : public LeadPage {
public:
    explicit SeedsPage(Workbench& workbench);

private:
    void refresh() override;
    void askForSeed();
    void removeChosen();
    void askForExport();
    /// Shows every word of the model before it is saved.
    void offer(const PortableModel& model, const QString& name);

    QList<Seed> m_listed;
    TextTable* m_table = new TextTable("Seeds", {"Kind", "For what is", "About", "Confirmation", "Added"}, 2);
    QLabel* m_none = label("There are no seeds, so the models learn from this matter's coding alone.");
};

} // namespace winnow::ui
