#pragma once

#include "ui/progress/lead_page.h"
#include "ui/widgets/text_table.h"

namespace winnow::ui {

/// Where the lead says what reviewers are served, and in what order.
class QueuesPage : public LeadPage {
public:
    explicit QueuesPage(Workbench& workbench);

private:
    void refresh() override;
    /// A queue with no id is a new one.
    void edit(const ReviewQueue& queue);

    QList<ReviewQueue> m_listed;
    TextTable* m_table =
        new TextTable("Queues", {"Name", "Documents, with their families", "Done once coded for", "Order", "#Left"}, 1);
};

} // namespace winnow::ui
