#include "ui/widgets/line_chart_view.h"

#include "ui/widgets/theme.h"

namespace winnow::ui {

LineChartView::LineChartView(const QString& name, QString whenEmpty) : m_whenEmpty(std::move(whenEmpty))
{
    setAccessibleName(name);
    setMinimumHeight(7 * fontMetrics().height());
}

void LineChartView::setChart(LineChart chart)
{
    m_chart = std::move(chart);
    update();
}

void LineChartView::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    painter.setPen(theme().muted);
    if (m_chart.lines.isEmpty())
        return painter.drawText(rect(), int(Qt::AlignCenter) | Qt::TextWordWrap, m_whenEmpty);
    painter.setFont(scaledFont(0.85));
    paintChart(painter, rect(), m_chart, {theme().muted, blend(theme().line, theme().paper, 0.3), theme().accent});
}

} // namespace winnow::ui
