#pragma once

#include <QScrollArea>

namespace winnow::ui {

/// Asks for just the height of its content, and scrolls only when there is not room for that.
class SnugArea : public QScrollArea {
public:
    explicit SnugArea(QWidget* content);

    QSize sizeHint() const override { return widget()->sizeHint(); }
    QSize minimumSizeHint() const override { return {0, std::min(sizeHint().height(), 6 * fontMetrics().height())}; }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
};

} // namespace winnow::ui
