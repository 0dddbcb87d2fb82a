#pragma once

#include "engine/workbench/reading.h"

#include <QPainter>
#include <QStyledItemDelegate>

namespace winnow::ui {

/// The colour of a coding field's high scores.
QColor scoreColour(const QString& field);

/// The tint behind an occurrence: nearer to `colour` as its score rises.
QColor occurrenceTint(std::optional<int> score, const QColor& colour);

/// A score as a number in a pill, which deepens from neutral to `colour` as it rises. No score shows as a dash.
void paintScore(QPainter& painter, const QRectF& area, std::optional<int> score, const QColor& colour);
QSize scoreSize();

/// As many lines of an excerpt as fit, starting shortly before its hit.
void paintExcerpt(QPainter& painter, const QRect& area, const Excerpt& excerpt, const QColor& tint);

/// One line of text, shortened to fit. Returns the width that it took.
int paintLine(QPainter& painter, const QRect& area, const QString& text, const QFont& font, const QColor& colour,
              Qt::Alignment alignment = Qt::AlignLeft);

/// Paints each row's background, with a bar beside the current one, and leaves the rest to a function.
class RowDelegate : public QStyledItemDelegate {
public:
    using Paint = std::function<void(QPainter& painter, QRect area, int row)>;

    RowDelegate(QObject* parent, Paint paint) : QStyledItemDelegate(parent), m_paint(std::move(paint)) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;

private:
    Paint m_paint;
};

} // namespace winnow::ui
