#pragma once

#include <QScrollBar>
#include <functional>

namespace winnow::ui {

/// A vertical scroll bar with a tick for each thing of interest on the page.
class MarkedScrollBar : public QScrollBar {
public:
    struct Tick {
        double place = 0; ///< From 0, the top of the page, to 1.
        QColor colour;
        bool isStrong = false; ///< A strong tick is also wider, so that colour is not the only sign.
    };

    explicit MarkedScrollBar(std::function<QList<Tick>()> ticks) : m_ticks(std::move(ticks)) {}

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::function<QList<Tick>()> m_ticks;
};

} // namespace winnow::ui
