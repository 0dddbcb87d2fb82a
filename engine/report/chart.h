#pragma once

#include <QColor>
#include <QPainter>

namespace winnow {

struct ChartAxis {
    QString name;
    bool isShare = false; ///< Whether its values run from 0 to 1 and are shown as percentages.
};

struct ChartLine {
    QString name;
    QPolygonF points;
};

/// Lines on axes that start at zero.
struct LineChart {
    ChartAxis x;
    ChartAxis y;
    QList<ChartLine> lines;
};

struct ChartColours {
    QColor text{0x44, 0x4a, 0x55};
    QColor grid{0xdd, 0xe0, 0xe5};
    QColor first{0x2b, 0x5c, 0xb8}; ///< The other lines turn around the colour wheel from it.
};

/// Paints in the painter's font. Lines differ in their dashes as well as their colours.
void paintChart(QPainter& painter, const QRectF& area, const LineChart& chart, const ChartColours& colours = {});

} // namespace winnow
