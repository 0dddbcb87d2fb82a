#include "ui/review/occurrence_panel.h"

#include "engine/workbench/learning.h"
#include "ui/widgets/painting.h"
#include "ui/widgets/theme.h"

namespace winnow::ui {

OccurrencePanel::OccurrencePanel()
{
    m_note->setFont(scaledFont(0.92));
    m_list->setAccessibleName("Occurrences");
    m_list->setUniformItemSizes(true);
    m_list->setMinimumHeight(1);
    m_list->setFocusPolicy(Qt::NoFocus);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_list->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    m_list->setItemDelegate(new RowDelegate(this, [this](QPainter& painter, const QRect& area, int row) {
        const Occurrence& occurrence = occurrenceAt(row);
        paintScore(painter, QStyle::alignedRect(Qt::LeftToRight, Qt::AlignVCenter, scoreSize(), area), occurrence.score,
                   theme().privilege);
        paintExcerpt(painter, area.adjusted(scoreSize().width() + 8, 0, 0, 0), occurrence.excerpt,
                     occurrenceTint(occurrence.score));
    }));
    setLayout(column({padded(column({m_heading, m_note}, 4), 12, 0), {m_list, 1}}, 4));
    connect(m_list, &QListWidget::itemClicked, this, [this] { jumpTo(m_list->currentRow()); });
    display(nullptr, nullptr);
}

void OccurrencePanel::display(std::shared_ptr<const Reading> reading, const PrivilegeScores* scores)
{
    // New scores for the same document leave the reviewer on the occurrence that they went to.
    m_hasJumped = m_hasJumped && reading && reading->document.number == m_reading->document.number;
    const size_t kept = m_hasJumped ? m_order[size_t(m_list->currentRow())] : 0;
    m_list->clear();
    m_reading = std::move(reading);
    m_order = m_reading ? bestFirst(m_reading->occurrences) : std::vector<size_t>();
    for (const size_t place : m_order) {
        const Occurrence& occurrence = m_reading->occurrences[place];
        auto* item = new QListWidgetItem(occurrence.excerpt.hit + ' ' +
                                             (occurrence.score ? QString::number(*occurrence.score) : "unscored"),
                                         m_list);
        item->setSizeHint({0, 2 * QFontMetrics(scaledFont(0.92)).height() + 12});
    }

    const bool scored = scores && scores->model;
    m_heading->setText(m_order.empty()
                           ? "Privilege terms"
                           : QString(scored ? "Privilege terms (%1), likeliest first" : "Privilege terms (%1)")
                                 .arg(grouped(std::ssize(m_order))));
    m_note->setText(!m_reading        ? "Open a document to see them."
                    : m_order.empty() ? "None of " + privilegeTerms.join(", ") + " is here. It can still be privileged."
                    : !scores         ? "Scoring…"
                    : scored          ? QString()
                                      : whatIsNeeded(*scores));
    m_note->setHidden(m_note->text().isEmpty());
    if (m_order.empty())
        return;
    m_list->setCurrentRow(m_hasJumped ? int(std::ranges::find(m_order, kept) - m_order.begin()) : 0);
    Q_EMIT selected(occurrenceAt(m_list->currentRow()), false);
}

void OccurrencePanel::step(int by)
{
    if (const int count = m_list->count())
        jumpTo((m_list->currentRow() + count + (m_hasJumped || by < 0 ? by : 0)) % count);
}

void OccurrencePanel::jumpTo(int row)
{
    m_hasJumped = true;
    m_list->setCurrentRow(row);
    Q_EMIT selected(occurrenceAt(row), true);
}

} // namespace winnow::ui
