#include "ui/widgets/snug_area.h"

#include <QApplication>
#include <QEvent>
#include <QTimer>

namespace winnow::ui {

SnugArea::SnugArea(QWidget* content)
{
    setWidget(content);
    setWidgetResizable(true);
    setFocusPolicy(Qt::NoFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    connect(qApp, &QApplication::focusChanged, this, [this](QWidget*, QWidget* focused) {
        if (focused && isAncestorOf(focused))
            QTimer::singleShot(0, focused, [this, focused] { ensureWidgetVisible(focused); }); // Once it is laid out.
    });
}

bool SnugArea::eventFilter(QObject* watched, QEvent* event)
{
    if (watched == widget() && event->type() == QEvent::LayoutRequest)
        updateGeometry();
    return QScrollArea::eventFilter(watched, event);
}

} // namespace winnow::ui
