#include "ui/widgets/flat_style.h"

#include "ui/widgets/keys.h"
#include "ui/widgets/theme.h"

#include <QAbstractButton>
#include <QPainter>
#include <QStyleOption>

namespace winnow::ui {
namespace {

/// Smooths what is painted while it lives, and then leaves the painter as it was.
class Smoothing {
public:
    explicit Smoothing(QPainter& painter) : m_painter(painter)
    {
        painter.save();
        painter.setRenderHint(QPainter::Antialiasing);
    }
    ~Smoothing() { m_painter.restore(); }
    Q_DISABLE_COPY_MOVE(Smoothing)

private:
    QPainter& m_painter;
};

QColor inkOf(const QStyleOption& option)
{
    return option.state & QStyle::State_Enabled ? theme().muted : faintColour();
}

void paintBox(QPainter& painter, const QRectF& area, qreal radius, const QColor& edge, const QBrush& fill)
{
    const Smoothing smoothing(painter);
    painter.setPen(edge);
    painter.setBrush(fill);
    painter.drawRoundedRect(area.adjusted(0.5, 0.5, -0.5, -0.5), radius, radius);
}

void paintStroke(QPainter& painter, const QPolygonF& points, QPointF middle, const QColor& colour)
{
    const Smoothing smoothing(painter);
    painter.setPen(QPen(colour, 1.6, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.drawPolyline(points.translated(middle));
}

void paintChevron(QPainter& painter, QPointF middle, Qt::ArrowType direction, const QColor& colour)
{
    const qreal drop = direction == Qt::DownArrow ? 1.75 : -1.75;
    paintStroke(painter, QList<QPointF>{{-3.5, -drop}, {0, drop}, {3.5, -drop}}, middle, colour);
}

void paintIndicator(QPainter& painter, const QStyleOption& option, bool isRound)
{
    const QRectF area = QStyle::alignedRect(Qt::LeftToRight, Qt::AlignCenter, {14, 14}, option.rect);
    const bool isOn = option.state & QStyle::State_On;
    const QColor fill = option.state & QStyle::State_Enabled ? theme().accent : faintColour();
    paintBox(painter, area, isRound ? 7 : 3, isOn ? fill : inkOf(option), isOn ? fill : theme().paper);
    if (isOn && isRound)
        paintBox(painter, area.adjusted(4, 4, -4, -4), 3, theme().onAccent, theme().onAccent);
    else if (isOn)
        paintStroke(painter, QList<QPointF>{{-3.5, 0.2}, {-1, 2.7}, {3.5, -2.7}}, area.center(), theme().onAccent);
}

} // namespace

QColor edgeColour()
{
    return blend(theme().line, theme().muted, 0.2);
}

QColor faintColour()
{
    return blend(theme().muted, theme().paper, 0.45);
}

FlatStyle::FlatStyle() : QProxyStyle("Fusion") {}

void FlatStyle::drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                              const QWidget* widget) const
{
    if (element == PE_IndicatorCheckBox || element == PE_IndicatorItemViewItemCheck)
        paintIndicator(*painter, *option, false);
    else if (element == PE_IndicatorRadioButton)
        paintIndicator(*painter, *option, true);
    else if (element == PE_IndicatorArrowDown)
        paintChevron(*painter, QRectF(option->rect).center(), Qt::DownArrow, inkOf(*option));
    else
        QProxyStyle::drawPrimitive(element, option, painter, widget);
}

void FlatStyle::drawComplexControl(ComplexControl control, const QStyleOptionComplex* option, QPainter* painter,
                                   const QWidget* widget) const
{
    if (control != CC_ComboBox && control != CC_SpinBox)
        return QProxyStyle::drawComplexControl(control, option, painter, widget);
    paintBox(*painter, option->rect, 6, option->state & State_HasFocus ? theme().accent : edgeColour(), theme().paper);
    const QPointF arrows(option->rect.right() - 11, QRectF(option->rect).center().y());
    const QPointF apart(0, control == CC_SpinBox ? 5 : 0);
    paintChevron(*painter, arrows + apart, Qt::DownArrow, inkOf(*option));
    if (control == CC_SpinBox)
        paintChevron(*painter, arrows - apart, Qt::UpArrow, inkOf(*option));
}

void FlatStyle::drawItemText(QPainter* painter, const QRect& area, int flags, const QPalette& palette, bool isEnabled,
                             const QString& text, QPalette::ColorRole role) const
{
    const qsizetype gap = text.indexOf(keyGap);
    if (gap < 1 || !dynamic_cast<QAbstractButton*>(painter->device()))
        return QProxyStyle::drawItemText(painter, area, flags, palette, isEnabled, text, role);
    const QFontMetrics metrics = painter->fontMetrics();
    const QString key = text.left(gap);
    const int side = metrics.height();
    const int left = std::max(area.left(), metrics.boundingRect(area, flags, text).left());
    const QRect cap(left, area.top() + (area.height() - side) / 2, std::max(side, metrics.horizontalAdvance(key) + 4),
                    side);
    QColor tint = role == QPalette::NoRole ? painter->pen().color() : palette.color(role);
    tint.setAlphaF(0.13F);
    paintBox(*painter, QRectF(cap).adjusted(-0.5, -0.5, 0.5, 0.5), 3, Qt::transparent, tint);
    QProxyStyle::drawItemText(painter, cap, Qt::AlignCenter, palette, isEnabled, key, role);
    QProxyStyle::drawItemText(painter, area.adjusted(cap.right() + side / 3 + 1 - area.left(), 0, side, 0),
                              flags & ~Qt::AlignHorizontal_Mask, palette, isEnabled, text.mid(gap + keyGap.size()),
                              role);
}

int FlatStyle::pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const
{
    // It is also the margin of a cell's text, which then lines up with its heading.
    return metric == PM_FocusFrameHMargin ? 5 : QProxyStyle::pixelMetric(metric, option, widget);
}

} // namespace winnow::ui
