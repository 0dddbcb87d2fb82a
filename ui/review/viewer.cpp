#include "ui/review/viewer.h"

#include "ui/review/kin_marks.h"
#include "ui/review/range_labels.h"
#include "ui/widgets/painting.h"
#include "ui/widgets/text_size.h"
#include "ui/widgets/theme.h"

#include <QAbstractTextDocumentLayout>
#include <QMimeData>
#include <QPainter>
#include <QScrollBar>

namespace winnow::ui {

Viewer::Viewer(const QTimeZone& zone) : m_zone(zone)
{
    setAccessibleName("Document");
    setOpenLinks(false);
    setUndoRedoEnabled(false);
    setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::LinksAccessibleByMouse);
    setVerticalScrollBar(new MarkedScrollBar([this] { return ticks(); }));
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    document()->documentLayout()->registerHandler(ScoreBadge::type, &m_badge);
    document()->documentLayout()->registerHandler(LabelBadge::type, new LabelBadge(this));
    connect(this, &QTextBrowser::anchorClicked, this, [this](const QUrl& link) {
        if (link.scheme() == "part")
            layOut({m_portion.wholeHeader, link.path().toLongLong()});
        else
            toggleWholeHeader();
    });
}

void Viewer::display(std::shared_ptr<const Reading> reading)
{
    const bool same = reading && m_reading && reading->document.number == m_reading->document.number;
    const bool sameHits = same && reading->hits.size() == m_reading->hits.size();
    if (!same) {
        m_shades.clear();
        dropSelection();
    }
    m_reading = std::move(reading);
    m_marked = same ? m_marked : Occurrence();
    m_hit = sameHits ? m_hit : std::nullopt;
    layOut(same ? m_portion : Portion());
    if (!same)
        verticalScrollBar()->setValue(0);
}

void Viewer::layOut(Portion portion)
{
    const int scrolled = portion.part == m_portion.part ? verticalScrollBar()->value() : 0;
    const QList<TextRange> selected = passages();
    m_portion = portion;
    if (!m_reading) {
        m_layout.reset();
        return clear();
    }
    m_layout.emplace(document(), *m_reading, m_zone, portion);
    setTextCursor(selected.isEmpty() ? QTextCursor(document()) : cursorOver(selected.first(), selected.last()));
    showShades();
    if (scrolled > 0)
        document()->documentLayout()->documentSize(); // Finishes the layout, which the scroll bar's range follows.
    verticalScrollBar()->setValue(scrolled);
    verticalScrollBar()->update();
}

void Viewer::markWindow(const Occurrence& occurrence)
{
    m_marked = occurrence;
    viewport()->update();
}

void Viewer::paintEvent(QPaintEvent* event)
{
    if (m_layout) {
        // Under the text, so that the highlights inside the window still show.
        QPainter painter(viewport());
        painter.setRenderHint(QPainter::Antialiasing);
        painter.translate(-horizontalScrollBar()->value(), -verticalScrollBar()->value());
        paintQuotations(painter, *document(), event->rect().translated(0, verticalScrollBar()->value()));
        painter.setPen(Qt::NoPen);
        painter.setBrush(
            blend(theme().paper, m_marked.score >= 50 ? scoreColour(m_reading->field) : theme().muted, 0.09));
        for (const QRectF& line : m_layout->lines(m_marked.window))
            painter.drawRoundedRect(line.adjusted(-2, -1, 2, 1), 3, 3);
        for (const TextRange& driver : m_marked.drivers)
            for (const QRectF& line : m_layout->lines(driver))
                painter.fillRect(QRectF(line.bottomLeft() - QPointF(0, 1), QSizeF(line.width(), 2)),
                                 m_marked.score >= 50 ? scoreColour(m_reading->field) : theme().muted);
        painter.setPen({theme().accent, 2});
        for (const QRectF& line : m_layout->lines(m_hit ? m_reading->hits[*m_hit] : TextRange()))
            painter.drawRoundedRect(line.adjusted(-2, -1, 2, 1), 3, 3);
    }
    QTextBrowser::paintEvent(event);
}

QList<MarkedScrollBar::Tick> Viewer::ticks() const
{
    QList<MarkedScrollBar::Tick> ticks;
    const QScrollBar* bar = verticalScrollBar();
    const auto add = [&](const TextRange& range, const QColor& colour, bool isStrong) {
        if (const auto top = m_layout->placeOf(range))
            ticks.push_back({*top / (bar->maximum() + bar->pageStep()), colour, isStrong});
    };
    if (!m_layout)
        return ticks;
    const QColor ofHit = theme().isDark ? theme().hit.lighter(190) : theme().hit.darker(125);
    for (const TextRange& hit : m_reading->hits)
        add(hit, ofHit, true);
    for (const QColor high = scoreColour(m_reading->field); const Occurrence& one : m_reading->occurrences)
        add(one.range, one.score >= 50 ? high : theme().muted, one.score >= 50);
    return ticks;
}

void Viewer::reveal(const TextRange& range)
{
    Q_EMIT revealed();
    if (m_layout->select(range).isNull()) {
        const QList<qsizetype> parts = partsOf(m_reading->document.text);
        const qsizetype part = std::ranges::upper_bound(parts, range.begin) - parts.begin() - 1;
        layOut(range.field == Field::Body ? Portion{m_portion.wholeHeader, part} : Portion{true, m_portion.part});
    }
    const QTextCursor cursor = m_layout->select(range);
    if (cursor.isNull())
        return;
    document()->documentLayout()->documentSize();
    const QRect place = cursorRect(cursor);
    if (place.top() < 0 || place.bottom() > viewport()->height() - 2 * place.height())
        verticalScrollBar()->setValue(verticalScrollBar()->value() + place.top() - viewport()->height() / 3);
}

void Viewer::stepHit(int step)
{
    if (!m_reading || m_reading->hits.empty())
        return;
    const size_t count = m_reading->hits.size();
    showHit(m_reading->hits[(m_hit.value_or(step > 0 ? count - 1 : 0) + count + size_t(step)) % count]);
}

void Viewer::showHit(const TextRange& range)
{
    const std::vector<TextRange>& hits = m_reading->hits;
    if (const auto hit = std::ranges::find(hits, range); hit != hits.end())
        m_hit = size_t(hit - hits.begin());
    reveal(range);
    viewport()->update();
}

void Viewer::turnPage(int step)
{
    QScrollBar* bar = verticalScrollBar();
    const qsizetype part = m_portion.part + step;
    if (bar->value() != (step > 0 ? bar->maximum() : 0))
        bar->setValue(bar->value() + step * bar->pageStep() * 9 / 10);
    else if (m_reading && part >= 0 && part < partsOf(m_reading->document.text).size() - 1)
        layOut({m_portion.wholeHeader, part});
}

void Viewer::toggleWholeHeader()
{
    layOut({!m_portion.wholeHeader, m_portion.part});
}

void Viewer::stepTextSize(int steps)
{
    const TextRange top = topOfView();
    stepDocumentText(steps);
    fitMargins();
    layOut(m_portion);
    scrollToTop(top);
}

void Viewer::fitMargins()
{
    // Lines stay short enough to read, however wide the window is.
    const int measure = QFontMetrics(scaledFont(1.1 * documentTextScale())).horizontalAdvance('n') * 88;
    const int margin = std::max(14, (width() - measure) / 2);
    if (viewportMargins().left() != margin)
        setViewportMargins(margin, 0, std::max(4, margin - 14), 0);
}

void Viewer::resizeEvent(QResizeEvent* event)
{
    fitMargins();
    QTextBrowser::resizeEvent(event);
}

void Viewer::changeEvent(QEvent* event)
{
    QTextBrowser::changeEvent(event);
    if ((event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange) && m_reading)
        layOut(m_portion);
}

QMimeData* Viewer::createMimeDataFromSelection() const
{
    auto* data = new QMimeData;
    data->setText(
        textCursor().selectedText().remove(QChar::ObjectReplacementCharacter).replace(QChar::ParagraphSeparator, '\n'));
    return data;
}

} // namespace winnow::ui
