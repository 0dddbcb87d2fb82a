#pragma once

#include <QColor>
#include <QFont>

class QWidget;

namespace winnow::ui {

/// The window's colours, by what they are for. Widgets that paint themselves read them each time.
struct Theme {
    bool isDark = false;
    QColor window, paper, line, text, muted;
    QColor accent, onAccent, selection;
    QColor hit;       ///< Behind what a search matched.
    QColor privilege; ///< The strongest shade of a likely privileged occurrence.
    QColor good, danger;
};

const Theme& theme();

/// Styles the whole application.
void applyTheme(bool dark);
/// Gives the style sheet to a window that has no parent. On the application, it would have Qt restyle every widget each
/// time that an ancestor of it is put in a layout, which is most of the cost of building a page.
void wearTheme(QWidget* window);

/// `share` of the way from one colour to the other.
QColor blend(const QColor& from, const QColor& to, double share);

/// The tint of one of a term list's colours; the paper's for colour 0.
QColor termTint(int colour);

/// The application's font at `scale` times its size.
QFont scaledFont(double scale, QFont::Weight weight = QFont::Normal);

} // namespace winnow::ui
