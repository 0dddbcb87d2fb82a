#include "ui/widgets/curve_chart.h"

#include "ui/widgets/theme.h"

#include <QPainter>

namespace winnow::ui {

void CurveChart::setCurve(std::vector<CurvePoint> curve, CurvePoint chosen)
{
    m_curve = std::move(curve);
    m_chosen = chosen;
    update();
}

void CurveChart::paintEvent(QPaintEvent*)
{
    if (m_curve.empty())
        return;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(scaledFont(0.85));
    const int line = painter.fontMetrics().height();
    const QRectF plot = QRectF(rect()).adjusted(2.8 * line, 1.6 * line, -line, -2.4 * line);
    const auto place = [&](double recall, double precision) {
        return QPointF(plot.left() + recall * plot.width(), plot.bottom() - precision * plot.height());
    };
    const auto write = [&](QPointF at, Qt::Alignment side, const QString& text) {
        const QSizeF size = painter.fontMetrics().size(0, text) + QSize(10, 4);
        const qreal left = side & Qt::AlignLeft ? size.width() : side & Qt::AlignRight ? 0 : size.width() / 2;
        const qreal up = side & Qt::AlignTop ? size.height() : side & Qt::AlignBottom ? 0 : size.height() / 2;
        painter.drawText(QRectF(at - QPointF(left, up), size), Qt::AlignCenter, text);
    };

    for (const double share : {0.0, 0.25, 0.5, 0.75, 1.0}) {
        painter.setPen(blend(theme().line, theme().paper, 0.3));
        painter.drawLine(place(0, share), place(1, share));
        painter.setPen(theme().muted);
        write(place(0, share), Qt::AlignLeft, QString("%1%").arg(share * 100));
        write(place(share, 0), Qt::AlignBottom, QString("%1%").arg(share * 100));
    }
    write({0, 0}, Qt::AlignRight | Qt::AlignBottom, "Precision");
    write({plot.center().x(), qreal(height())}, Qt::AlignTop, "Recall");

    const double alone = m_curve.back().precision;
    painter.setPen({theme().muted, 1.5, Qt::DashLine});
    painter.drawLine(place(0, alone), place(1, alone));
    write(place(0, alone), Qt::AlignRight | (alone > 0.5 ? Qt::AlignBottom : Qt::AlignTop), "Without scores");
    QPolygonF points{place(0, m_curve.front().precision)};
    for (const CurvePoint& point : m_curve)
        points << place(point.recall, point.precision);
    painter.setPen({theme().accent, 2});
    painter.drawPolyline(points);
    painter.setBrush(theme().paper);
    painter.drawEllipse(place(m_chosen.recall, m_chosen.precision), 5, 5);
}

} // namespace winnow::ui
