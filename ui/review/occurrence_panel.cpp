#include "ui/review/occurrence_panel.h"

#include "ui/widgets/keys.h"
#include "ui/widgets/painting.h"
#include "ui/widgets/theme.h"

namespace winnow::ui {

OccurrencePanel::OccurrencePanel(const Workbench& workbench) : m_workbench(workbench)
{
    m_list->setAccessibleName("Occurrences");
    m_list->setUniformItemSizes(true);
    m_list->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_list->setMinimumHeight(2 * fontMetrics().height() + 12);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_list->setItemDelegate(new RowDelegate(this, [this](QPainter& painter, const QRect& area, int row) {
        const Occurrence& occurrence = occurrenceAt(row);
        const QColor colour = scoreColour(m_reading->field);
        paintScore(painter, QStyle::alignedRect(Qt::LeftToRight, Qt::AlignVCenter, scoreSize(), area), occurrence.score,
                   colour);
        paintExcerpt(painter, area.adjusted(scoreSize().width() + 8, 0, 0, 0), occurrence.excerpt,
                     occurrenceTint(occurrence.score, colour));
    }));
    for (const bool positive : {false, true})
        m_marks[positive] = button({}, [this, positive] { mark(positive); }, "link");
    for (QWidget* small : std::initializer_list<QWidget*>{m_other, m_note, m_list, m_drivers, m_marks[0], m_marks[1]}) {
        small->setFont(scaledFont(0.92));
        small->setFocusPolicy(Qt::NoFocus);
    }
    m_selection =
        holding(padded(column({padded(row({m_drivers}), 5, 0), row({m_marks[1], m_marks[0], Stretch()}, 0)}, 0), 7, 0));
    setLayout(column(
        {padded(column({row({m_heading, Stretch(), m_other}), m_note}, 2), 12, 0), {m_list, 1}, m_selection}, 4));
    connect(m_list, &QListWidget::itemClicked, this, [this] { select(m_list->currentRow(), true); });
    display(nullptr);
}

void OccurrencePanel::nextField()
{
    const auto highlights = m_workbench.state().highlights;
    const QStringList fields = highlights ? highlights->scored.keys() : QStringList{m_field};
    m_field = fields[(fields.indexOf(m_field) + 1) % fields.size()];
    Q_EMIT fieldChanged();
}

void OccurrencePanel::display(std::shared_ptr<const Reading> reading)
{
    // New scores for the same document leave the reviewer on the occurrence that they went to.
    m_hasJumped = m_hasJumped && reading && reading->document.number == m_reading->document.number;
    const TextRange kept = m_hasJumped && !m_order.empty() ? occurrenceAt(m_list->currentRow()).range : TextRange();
    m_list->clear();
    m_reading = std::move(reading);
    m_order = m_reading ? bestFirst(m_reading->occurrences) : std::vector<size_t>();
    int keptRow = 0;
    for (int row = 0; row < std::ssize(m_order); ++row) {
        const Occurrence& one = occurrenceAt(row);
        auto* item =
            new QListWidgetItem(one.excerpt.hit + ' ' + (one.score ? QString::number(*one.score) : "unscored"), m_list);
        item->setSizeHint({0, 2 * m_list->fontMetrics().height() + 12});
        keptRow = one.range == kept ? row : keptRow;
    }

    const MatterState& state = m_workbench.state();
    m_heading->setText(state.field(m_field).label + " terms" +
                       (m_order.empty() ? "" : " (" + grouped(std::ssize(m_order)) + ')'));
    m_other->setText(withKey("T", "Switch"));
    m_other->setVisible(m_field != privilegeField || (state.highlights && state.highlights->scored.size() > 1));
    m_note->setText(note());
    m_note->setToolTip(m_reading && m_reading->scores ? plainTip(m_reading->scores->name) : QString());
    m_selection->setHidden(m_order.empty());
    if (!m_order.empty())
        select(keptRow, false);
}

QString OccurrencePanel::note() const
{
    if (!m_reading)
        return "Open a document to see them.";
    if (m_reading->lacksHighlights)
        return "A term is too broad to match here, so some occurrences are not shown.";
    if (!m_workbench.state().highlights)
        return "Looking for them…";
    const CodingField& field = m_workbench.state().field(m_reading->field);
    const FieldScores* scores = m_reading->scores.get();
    const QString none =
        m_order.empty() ? QString("None is here, but it can still be %1. ").arg(field.positiveWord()) : QString();
    if (!scores || !scores->model)
        return none + (scores ? whatIsNeeded(*scores, field) : "Scoring…");
    const auto score = shownScore(scores->scores, m_reading->document.number);
    return none + (score ? QString("Likely %2: %1 of 100 (%3)")
                               .arg(QString::number(*score), field.positiveWord(), scores->name.section(" (", 0, 0))
                         : "Scoring…");
}

void OccurrencePanel::step(int by)
{
    if (const int count = m_list->count())
        select((m_list->currentRow() + count + (m_hasJumped || by < 0 ? by : 0)) % count, true);
}

void OccurrencePanel::mark(bool positive)
{
    if (m_order.empty())
        return;
    const Occurrence occurrence = occurrenceAt(m_list->currentRow());
    select(m_list->currentRow(), true);
    Q_EMIT marked(markOn(m_reading->document.number, m_reading->field, occurrence.range,
                         occurrence.mark == positive ? std::nullopt : std::optional(positive)));
}

void OccurrencePanel::select(int row, bool jump)
{
    m_hasJumped |= jump;
    m_list->setCurrentRow(row);
    const Occurrence& occurrence = occurrenceAt(row);
    const QStringList words = driverWords(m_reading->document, occurrence);
    m_drivers->setText(fontMetrics().elidedText(
        (occurrence.score >= 50 ? "Raised by: " : "Lowered by: ") + words.join(", "), Qt::ElideRight, width() - 10));
    m_drivers->setHidden(words.isEmpty());
    const QString word = m_workbench.state().field(m_reading->field).positiveWord();
    m_marks[1]->setText(withKey(occurrence.mark == true ? "✓" : "Y", "This one is " + word));
    m_marks[0]->setText(withKey(occurrence.mark == false ? "✓" : "X", "It is not"));
    Q_EMIT selected(occurrence, jump);
}

} // namespace winnow::ui
