#pragma once

#include <QProxyStyle>

namespace winnow::ui {

/// The outline of a control.
QColor edgeColour();
/// The text of one that is switched off.
QColor faintColour();

/// Draws what a style sheet cannot without pictures, in the theme's colours and sharp at any scale: drop-down lists,
/// spin boxes, check boxes, radio buttons, and the cap of a button's key.
class FlatStyle : public QProxyStyle {
public:
    FlatStyle();

    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override;
    void drawComplexControl(ComplexControl control, const QStyleOptionComplex* option, QPainter* painter,
                            const QWidget* widget) const override;
    void drawItemText(QPainter* painter, const QRect& area, int flags, const QPalette& palette, bool isEnabled,
                      const QString& text, QPalette::ColorRole role) const override;
    int pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const override;
};

} // namespace winnow::ui
