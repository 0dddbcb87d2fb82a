#include "ui/widgets/painting.h"

#include "ui/widgets/theme.h"

#include <QTextLayout>

namespace winnow::ui {

QColor scoreColour(const QString& field)
{
    return field == privilegeField ? theme().privilege : theme().accent;
}

QColor occurrenceTint(std::optional<int> score, const QColor& colour)
{
    if (!score)
        return blend(theme().paper, theme().muted, 0.22);
    const double strength = *score / 100.0;
    return blend(blend(theme().paper, theme().muted, 0.1), colour, 0.42 * strength * strength);
}

QSize scoreSize()
{
    const QFontMetrics metrics(scaledFont(0.85, QFont::DemiBold));
    return {metrics.horizontalAdvance("100") + 6, metrics.height() + 2};
}

void paintScore(QPainter& painter, const QRectF& area, std::optional<int> score, const QColor& colour)
{
    const bool strong = score >= 75;
    const QColor neutral = blend(theme().paper, theme().muted, 0.14);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(strong ? colour : score >= 50 ? blend(neutral, colour, 0.25) : neutral);
    painter.drawRoundedRect(area, area.height() / 2, area.height() / 2);
    painter.setFont(scaledFont(0.85, QFont::DemiBold));
    painter.setPen(strong ? theme().onAccent : score >= 50 ? theme().text : theme().muted);
    painter.drawText(area, Qt::AlignCenter, score ? QString::number(*score) : "–");
}

void paintExcerpt(QPainter& painter, const QRect& area, const Excerpt& excerpt, const QColor& tint)
{
    const QFont font = scaledFont(0.92);
    const QFontMetrics metrics(font);
    const int lines = std::max(1, area.height() / metrics.height());
    const int enough = area.width() * lines / 3; // Measuring text is slow, so none is measured that cannot fit.
    QString before = metrics.elidedText(excerpt.before.right(enough / 3), Qt::ElideLeft, area.width() * lines * 2 / 7);
    if (before != excerpt.before && before.contains(' '))
        before.remove(1, before.indexOf(' ')); // Half a word is of no use.
    const int room = area.width() * lines - metrics.horizontalAdvance(before + excerpt.hit) - metrics.height();
    QTextLayout::FormatRange hit{int(before.size()), int(excerpt.hit.size()), {}};
    hit.format.setBackground(tint);
    hit.format.setForeground(theme().text);
    hit.format.setFontWeight(QFont::DemiBold);

    QTextLayout layout(before + excerpt.hit + metrics.elidedText(excerpt.after.left(enough), Qt::ElideRight, room),
                       font);
    QTextOption wrapping;
    wrapping.setWrapMode(lines == 1 ? QTextOption::WrapAnywhere : QTextOption::WrapAtWordBoundaryOrAnywhere);
    layout.setTextOption(wrapping);
    layout.setFormats({hit});
    layout.beginLayout();
    for (QTextLine line; layout.lineCount() < lines && (line = layout.createLine()).isValid();) {
        line.setLineWidth(area.width());
        line.setPosition({0, qreal(line.lineNumber() * metrics.height())});
    }
    layout.endLayout();
    painter.setPen(theme().muted);
    layout.draw(&painter, area.topLeft() + QPoint(0, area.height() % metrics.height() / 2));
}

int paintLine(QPainter& painter, const QRect& area, const QString& text, const QFont& font, const QColor& colour,
              Qt::Alignment alignment)
{
    const QFontMetrics metrics(font);
    const QString shown = metrics.elidedText(text.left(300).simplified(), Qt::ElideRight, area.width());
    painter.setFont(font);
    painter.setPen(colour);
    painter.drawText(area, int(alignment | Qt::AlignVCenter), shown);
    return metrics.horizontalAdvance(shown);
}

void RowDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    const QRect area = option.rect;
    painter->save();
    painter->setClipRect(area);
    if (option.state & QStyle::State_Selected) {
        painter->fillRect(area, theme().selection);
        painter->fillRect(QRect(area.topLeft(), QSize(3, area.height())), theme().accent);
    }
    painter->fillRect(QRect(area.bottomLeft(), QSize(area.width(), 1)), blend(theme().line, theme().paper, 0.5));
    m_paint(*painter, area.adjusted(12, 6, -10, -6), index.row());
    painter->restore();
}

} // namespace winnow::ui
