#include "ui/review/family_panel.h"

#include "ui/review/document_list.h"
#include "ui/widgets/painting.h"
#include "ui/widgets/theme.h"

namespace winnow::ui {

FamilyPanel::FamilyPanel(const Workbench& workbench)
{
    setRole(this, "card");
    m_list->setAccessibleName("Family");
    m_list->setUniformItemSizes(true);
    m_list->setFocusPolicy(Qt::NoFocus);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_list->setItemDelegate(new RowDelegate(this, [this, &workbench](QPainter& painter, const QRect& area, int row) {
        const Relative& member = m_reading->family[size_t(row)];
        const QString coding = codingLabel(workbench.state(), member.number);
        const int taken =
            paintLine(painter, area.adjusted(area.width() * 2 / 5, 0, 0, 0), coding.isEmpty() ? "Not coded" : coding,
                      scaledFont(0.85), coding.isEmpty() ? theme().muted : theme().good, Qt::AlignRight);
        paintLine(painter, area.adjusted(10 * std::clamp(member.depth - 1, 0, 6), 0, -taken - 8, 0),
                  (member.depth > 0 ? "↳ " : "") + m_list->item(row)->text(), scaledFont(0.92), theme().text);
    }));
    setLayout(padded(column({padded(row({m_heading}), 12, 0), m_list}, 4), 0, 8));
    connect(m_list, &QListWidget::itemClicked, this,
            [this] { Q_EMIT chosen(m_reading->family[size_t(m_list->currentRow())].number); });
    connect(&workbench, &Workbench::codingChanged, m_list->viewport(), qOverload<>(&QWidget::update));
    hide();
}

void FamilyPanel::display(std::shared_ptr<const Reading> reading)
{
    m_list->clear();
    m_reading = std::move(reading);
    setVisible(m_reading && m_reading->family.size() > 1);
    if (isHidden())
        return;
    const int rowHeight = fontMetrics().height() + 12;
    for (const Relative& member : m_reading->family) {
        auto* item = new QListWidgetItem(member.title.isEmpty() ? "(no subject)" : member.title, m_list);
        item->setSizeHint({0, rowHeight});
        if (member.number == m_reading->document.number)
            m_list->setCurrentItem(item);
    }
    m_heading->setText("Family of " + grouped(m_list->count()));
    m_list->setFixedHeight(rowHeight * std::min(m_list->count(), 4));
}

void FamilyPanel::step()
{
    if (!isHidden())
        Q_EMIT chosen(m_reading->family[size_t((m_list->currentRow() + 1) % m_list->count())].number);
}

} // namespace winnow::ui
