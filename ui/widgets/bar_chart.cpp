#include "ui/widgets/bar_chart.h"

#include "engine/text/wording.h"
#include "ui/widgets/theme.h"

#include <QMouseEvent>
#include <QPainter>

namespace winnow::ui {

BarChart::BarChart()
{
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setCursor(Qt::PointingHandCursor);
}

void BarChart::setBars(QList<Bar> bars)
{
    m_bars = std::move(bars);
    choose(int(std::ranges::max_element(m_bars, {}, &Bar::count) - m_bars.begin()));
}

QRectF BarChart::plot() const
{
    const int line = fontMetrics().height();
    return {0, 2.0 * line, qreal(width()), qreal(std::min(height() - 4 * line, width() * 3 / 5))};
}

void BarChart::choose(int bar)
{
    m_chosen = std::max(0, std::min(bar, int(m_bars.size()) - 1));
    setAccessibleDescription(m_bars.value(m_chosen).name + ": " + counted(m_bars.value(m_chosen).count, "document"));
    update();
}

void BarChart::paintEvent(QPaintEvent*)
{
    if (m_bars.isEmpty())
        return;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(scaledFont(1, QFont::DemiBold));
    painter.drawText(rect(), Qt::AlignTop, accessibleDescription());
    painter.setFont(scaledFont(0.85));
    painter.setPen(theme().muted);

    const QRectF area = plot();
    const qreal step = area.width() / qreal(m_bars.size());
    const auto tallest = qreal(std::max<qint64>(1, std::ranges::max(m_bars, {}, &Bar::count).count));
    qreal labelled = -1; // How far along the axis there is a name already.
    for (int bar = 0; bar < m_bars.size(); ++bar) {
        const auto& [name, count] = m_bars[bar];
        const qreal height = count == 0 ? 0 : std::max(2.0, area.height() * qreal(count) / tallest);
        const qreal thickness = std::min(step * 0.8, 70.0);
        const qreal middle = (bar + 0.5) * step;
        painter.fillRect(QRectF(middle - thickness / 2, area.bottom() - height, thickness, height),
                         bar == m_chosen ? theme().accent : blend(theme().paper, theme().accent, 0.45));
        const int needed = painter.fontMetrics().horizontalAdvance(name);
        if (const qreal left = std::max(0.0, middle - needed / 2.0); left > labelled && left + needed <= area.right()) {
            painter.drawText(QPointF(left, area.bottom() + fontMetrics().height()), name);
            labelled = left + needed + 14;
        }
    }
    painter.fillRect(QRectF(area.bottomLeft(), QSizeF(area.width(), 1)), theme().line);
}

void BarChart::mouseMoveEvent(QMouseEvent* event)
{
    choose(int(event->position().x() * qreal(m_bars.size()) / width()));
}

void BarChart::mouseReleaseEvent(QMouseEvent* event)
{
    mouseMoveEvent(event);
    if (!m_bars.isEmpty())
        Q_EMIT barOpened(m_chosen);
}

void BarChart::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Left || event->key() == Qt::Key_Right)
        choose(m_chosen + (event->key() == Qt::Key_Left ? -1 : 1));
    else if ((event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) && !m_bars.isEmpty())
        Q_EMIT barOpened(m_chosen);
    else
        QWidget::keyPressEvent(event);
}

} // namespace winnow::ui
