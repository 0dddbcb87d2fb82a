#include "engine/report/chart.h"

#include "engine/text/wording.h"

#include <cmath>

namespace winnow {
namespace {

/// An axis from zero to a round number.
struct Scale {
    Scale(const ChartAxis& axis, double largest) : isShare(axis.isShare)
    {
        const double least = std::max(largest / 5, isShare ? 0.01 : 1.0);
        const double power = std::pow(10, std::floor(std::log10(least)));
        for (const int times : {10, 5, 2, 1})
            step = times * power >= least - 1e-9 ? times * power : step;
        steps = std::max(1, int(std::ceil(largest / step - 1e-9)));
    }

    QString name(int tick) const
    {
        return isShare ? QString("%1%").arg(tick * step * 100) : grouped(qRound(tick * step));
    }
    double share(double value) const { return value / (step * steps); }

    bool isShare;
    double step = 1;
    int steps = 1;
};

QPen penOf(int line, const ChartColours& colours)
{
    const QList<QList<qreal>> dashes{{}, {4, 2}, {1, 2}, {7, 2, 1, 2}, {8, 3}, {2, 2}, {5, 2, 1, 2, 1, 2}};
    const QColor first = colours.first;
    QPen pen(QColor::fromHsv((first.hue() + line * 155) % 360, first.saturation(), first.value()),
             line == 0 ? 2.2 : 1.6);
    pen.setCapStyle(Qt::FlatCap);
    pen.setDashPattern(dashes[line % dashes.size()]);
    return pen;
}

} // namespace

void paintChart(QPainter& painter, const QRectF& area, const LineChart& chart, const ChartColours& colours)
{
    QPointF largest;
    for (const ChartLine& line : chart.lines)
        for (const QPointF point : line.points)
            largest = {std::max(largest.x(), point.x()), std::max(largest.y(), point.y())};
    const Scale x(chart.x, largest.x());
    const Scale y(chart.y, largest.y());
    const QFontMetricsF metrics(painter.font());
    const qreal unit = metrics.height();
    const QRectF plot =
        area.adjusted(metrics.horizontalAdvance(y.name(y.steps)) + unit / 2, 2 * unit, -1.5 * unit, -2.6 * unit);
    const auto place = [&](QPointF at) {
        return QPointF(plot.left() + x.share(at.x()) * plot.width(), plot.bottom() - y.share(at.y()) * plot.height());
    };
    const auto write = [&](QPointF at, Qt::Alignment alignment, const QString& text) {
        painter.setPen(colours.text);
        painter.drawText(QRectF(at, QSizeF()), int(alignment) | Qt::TextDontClip, text);
    };

    painter.setRenderHint(QPainter::Antialiasing);
    for (int tick = 0; tick <= y.steps; ++tick) {
        const QPointF left = place({0, tick * y.step});
        painter.setPen(colours.grid);
        painter.drawLine(left, {plot.right(), left.y()});
        write(left - QPointF(unit / 3, 0), Qt::AlignRight | Qt::AlignVCenter, y.name(tick));
    }
    for (int tick = 0; tick <= x.steps; ++tick)
        write(place({tick * x.step, 0}) + QPointF(0, unit / 4), Qt::AlignHCenter | Qt::AlignTop, x.name(tick));
    write(area.topLeft(), Qt::AlignTop, chart.y.name);
    write({plot.center().x(), area.bottom()}, Qt::AlignHCenter | Qt::AlignBottom, chart.x.name);

    QPointF legend(plot.right(), area.top() + unit / 2);
    for (auto line = int(chart.lines.size()); line-- > 0;) {
        QPolygonF points = chart.lines[line].points;
        std::ranges::transform(points, points.begin(), place);
        write(legend, Qt::AlignRight | Qt::AlignVCenter, chart.lines[line].name);
        legend.rx() -= metrics.horizontalAdvance(chart.lines[line].name) + 2 * unit;
        painter.setPen(penOf(line, colours));
        painter.drawPolyline(points);
        if (!chart.lines[line].name.isEmpty())
            painter.drawLine(legend, legend + QPointF(1.7 * unit, 0));
        legend.rx() -= unit * 0.7;
    }
}

} // namespace winnow
