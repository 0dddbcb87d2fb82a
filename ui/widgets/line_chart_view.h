#pragma once

#include "engine/report/chart.h"

#include <QWidget>

namespace winnow::ui {

class LineChartView : public QWidget {
public:
    /// `whenEmpty` is shown in place of a chart that has no lines.
    LineChartView(const QString& name, QString whenEmpty);

    void setChart(LineChart chart);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    LineChart m_chart;
    QString m_whenEmpty;
};

} // namespace winnow::ui
