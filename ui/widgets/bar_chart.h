#pragma once

#include <QWidget>

namespace winnow::ui {

/// Counts as bars. The one under the pointer, or chosen with the arrow keys, is named with its count.
class BarChart : public QWidget {
    Q_OBJECT

public:
    struct Bar {
        QString name;
        qint64 count = 0;
    };

    BarChart();

    void setBars(QList<Bar> bars);

Q_SIGNALS:
    void barOpened(int bar);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    QRectF plot() const;
    void choose(int bar);

    QList<Bar> m_bars;
    int m_chosen = 0;
};

} // namespace winnow::ui
