#include "ui/review/marked_scroll_bar.h"

#include <QPainter>

namespace winnow::ui {

void MarkedScrollBar::paintEvent(QPaintEvent* event)
{
    if (maximum() == 0)
        return;
    QScrollBar::paintEvent(event);
    QPainter painter(this);
    for (const auto& [place, colour, isStrong] : m_ticks()) {
        const int inset = isStrong ? 0 : 3;
        painter.fillRect(inset, int(place * (height() - 3)), width() - 2 * inset, isStrong ? 3 : 2, colour);
    }
}

} // namespace winnow::ui
