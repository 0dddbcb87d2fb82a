#include "ui/progress/score_histogram.h"

#include "ui/widgets/theme.h"

#include <QMouseEvent>
#include <QPainter>

namespace winnow::ui {

ScoreHistogram::Bins ScoreHistogram::binsOf(const QueueProgress& progress)
{
    Bins bins{};
    for (const DocumentNumber document : membersOf(progress.population))
        if (const auto score = shownScore(progress.ranking->scores, document))
            ++bins[size_t(std::min(*score, 99) / binWidth)][progress.pending.testBit(document)    ? 0
                                                            : progress.positive.testBit(document) ? 1
                                                                                                  : 2];
    return bins;
}

ScoreHistogram::ScoreHistogram()
{
    setAccessibleName("Cut-off");
    setRange(0, 100);
    setSingleStep(binWidth);
    setValue(50);
    setFocusPolicy(Qt::StrongFocus);
    setCursor(Qt::SplitHCursor);
    setMinimumHeight(7 * fontMetrics().height());
}

void ScoreHistogram::setBins(const Bins& bins, const QString& positiveWord)
{
    m_bins = bins;
    m_word = positiveWord;
    update();
}

QRectF ScoreHistogram::plot() const
{
    const int line = fontMetrics().height();
    return QRectF(rect()).adjusted(3 * line, 1.7 * line, -line, -1.2 * line);
}

void ScoreHistogram::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    painter.setFont(scaledFont(0.85));
    const auto write = [&](QPointF at, Qt::Alignment alignment, const QString& text) {
        painter.setPen(theme().muted);
        painter.drawText(QRectF(at, QSizeF()), int(alignment) | Qt::TextDontClip, text);
    };
    int tallest = 0;
    for (const auto& bin : m_bins)
        tallest = std::max(tallest, std::ranges::max(bin));
    if (tallest == 0) {
        painter.setFont(font());
        return write(rect().center(), Qt::AlignCenter, "There are no scores until a document is coded " + m_word + '.');
    }

    // A few high scores matter as much as a mass of low ones, so the scale is logarithmic.
    const QRectF area = plot();
    const auto levelOf = [&](double count) {
        return area.bottom() - area.height() * std::log1p(count) / std::log1p(tallest);
    };
    for (int count = 1; count <= tallest; count *= 10) {
        painter.fillRect(QRectF(area.left(), levelOf(count), area.width(), 1), blend(theme().line, theme().paper, 0.3));
        write({area.left() - 5, levelOf(count)}, Qt::AlignRight | Qt::AlignVCenter, grouped(count));
    }
    // Uncoded bars are hollow, so that the kinds differ by more than their shade.
    const auto paintBar = [&](const QRectF& bar, size_t kind) {
        painter.fillRect(bar, kind == 2 ? blend(theme().paper, theme().muted, 0.6) : theme().accent);
        if (kind == 0 && bar.height() > 1)
            painter.fillRect(bar.adjusted(1, 1, -1, -1), theme().paper);
    };
    const qreal step = area.width() / qreal(m_bins.size());
    qreal legend = area.left();
    for (size_t kind = 0; const QString& name : {QString("Uncoded"), "Coded " + m_word, QString("Coded otherwise")}) {
        for (qreal left = area.left() + step * (0.08 + 0.28 * qreal(kind)); const auto& bin : m_bins) {
            paintBar(QRectF(QPointF(left, levelOf(bin[kind])), QPointF(left + 0.28 * step, area.bottom())), kind);
            left += step;
        }
        paintBar(QRectF(legend, 3, 10, 10), kind++);
        write({legend + 15, 8}, Qt::AlignVCenter, name);
        legend += painter.fontMetrics().horizontalAdvance(name) + 32;
    }
    for (int score = 0; score <= 100; score += 25)
        write({area.left() + area.width() * score / 100, area.bottom() + 2}, Qt::AlignHCenter | Qt::AlignTop,
              QString::number(score));
    painter.setPen({hasFocus() ? theme().accent : theme().text, hasFocus() ? 2.5 : 1.5, Qt::DashLine});
    const qreal cut = area.left() + area.width() * value() / 100;
    painter.drawLine(QPointF(cut, area.top() - 4), QPointF(cut, area.bottom()));
}

void ScoreHistogram::mousePressEvent(QMouseEvent* event)
{
    mouseMoveEvent(event);
}

void ScoreHistogram::mouseMoveEvent(QMouseEvent* event)
{
    setValue(qRound((event->position().x() - plot().left()) / plot().width() * 100 / binWidth) * binWidth);
}

} // namespace winnow::ui
