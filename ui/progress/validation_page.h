#pragma once

#include "engine/workbench/validating.h"
#include "ui/progress/lead_page.h"
#include "ui/widgets/query_edit.h"
#include "ui/widgets/text_table.h"

#include <QSpinBox>

namespace winnow::ui {

/// Leads through a validation: its cost, its blind sample, its result and its report.
class ValidationPage : public LeadPage {
public:
    explicit ValidationPage(Workbench& workbench);

private:
    QWidget* planningStep();
    QWidget* codingStep();
    QWidget* resultStep();

    void refresh() override;
    void plan();
    void draw();
    void closeAttempt();
    void showResult();
    void saveReport();

    std::optional<ValidationPlan> m_plan;
    QList<ValidationOutcome> m_outcomes;
    bool m_hasQuery = false;

    QSpinBox* m_target = new QSpinBox;
    QSpinBox* m_expected = new QSpinBox;
    QueryEdit* m_kept;
    QLabel* m_cost = title({}, 1.1);
    QLabel* m_terms = label({}, "muted");
    QPushButton* m_draw;
    QLabel* m_coded = title({}, 1.1);
    QPushButton* m_code;
    TextTable* m_attempts =
        new TextTable("Attempts", {"Attempt", "Frozen", "Sample", "Recall", "Elusion", "Richness"}, 3);
    QLabel* m_result = label();
    QPushButton* m_report;
    QWidget* m_planning;
    QWidget* m_coding;
    Job m_planner;
    Job m_reporter;
};

} // namespace winnow::ui
