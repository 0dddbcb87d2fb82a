#pragma once

#include "ui/progress/lead_page.h"
#include "ui/progress/score_histogram.h"
#include "ui/widgets/line_chart_view.h"

#include <QComboBox>
#include <QSpinBox>

namespace winnow::ui {

/// How one queue stands: what it has found, how fast, and whether it is time to validate.
class OverviewPage : public LeadPage {
public:
    explicit OverviewPage(Workbench& workbench);

private:
    void refresh() override;
    void moveCutOff();

    std::optional<QueueProgress> m_progress;
    QComboBox* m_queues = new QComboBox;
    QSpinBox* m_target = new QSpinBox;
    QBoxLayout* m_facts = row({}, 10);
    QBoxLayout* m_indicators = column({}, 10);
    LineChartView* m_gain = new LineChartView("Gain curve", "The gain curve grows as reviewers code from this queue.");
    LineChartView* m_rate = new LineChartView("Recent rate", "The rate of recent finds shows here.");
    ScoreHistogram* m_histogram = new ScoreHistogram;
    QLabel* m_cutOff = label({}, "muted");
    QPushButton* m_open;
};

} // namespace winnow::ui
