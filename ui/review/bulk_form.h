#pragma once

#include "engine/workbench/recoding.h"
#include "engine/workbench/workbench.h"
#include "ui/review/coding_panel.h"

#include <QComboBox>

namespace winnow::ui {

/// Asks which documents get what coding, with the same keys as for one, and counts what would change meanwhile.
class BulkForm : public QWidget {
    Q_OBJECT

public:
    using Confirmed = std::function<void(const BulkCoding& bulk, const BulkPlan& plan)>;

    /// Opens in a dialog, with the first of `scopes` and `values` chosen.
    BulkForm(QWidget* parent, const Workbench& workbench, std::vector<DocumentGroup> scopes, const CodingValues& values,
             const Confirmed& confirmed);

private:
    void count();

    const Workbench& m_workbench;
    std::vector<DocumentGroup> m_scopes;
    QComboBox* m_scope = new QComboBox;
    QComboBox* m_mode = new QComboBox;
    CodingPanel* m_panel;
    QLabel* m_outcome = label();
    BulkCoding m_bulk;
    std::optional<BulkPlan> m_plan; ///< None until it has been counted and shown.
    Job m_counting;
};

} // namespace winnow::ui
