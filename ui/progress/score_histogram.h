#pragma once

#include "engine/workbench/queue_progress.h"

#include <QAbstractSlider>

namespace winnow::ui {

/// How a queue's scores are spread, with a cut-off from 0 to 100 that the pointer or the arrow keys move.
class ScoreHistogram : public QAbstractSlider {
public:
    static constexpr int binWidth = 5;

    /// Documents by score: uncoded, coded positive, and coded otherwise.
    using Bins = std::array<std::array<int, 3>, 100 / binWidth>;

    static Bins binsOf(const QueueProgress& progress);

    ScoreHistogram();

    void setBins(const Bins& bins, const QString& positiveWord);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    QRectF plot() const;

    Bins m_bins{};
    QString m_word;
};

} // namespace winnow::ui
