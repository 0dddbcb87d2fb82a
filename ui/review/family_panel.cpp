#include "ui/review/family_panel.h"

#include "engine/workbench/kinship.h"
#include "ui/review/differences_form.h"
#include "ui/review/document_list.h"
#include "ui/widgets/painting.h"
#include "ui/widgets/theme.h"

#include <QListWidget>

namespace winnow::ui {

/// One list of related documents under a heading.
class FamilyPanel::Section : public QWidget {
public:
    Section(const QString& name, FamilyPanel& panel, const Workbench& workbench) : m_panel(panel)
    {
        m_list->setAccessibleName(name);
        m_list->setUniformItemSizes(true);
        m_list->setFocusPolicy(Qt::NoFocus);
        m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        m_list->setItemDelegate(
            new RowDelegate(this, [this, &workbench](QPainter& painter, const QRect& area, int row) {
                const QString coding = codingLabel(workbench.state(), m_rows[size_t(row)].number);
                const int taken = paintLine(painter, area.adjusted(area.width() / 2, 0, 0, 0),
                                            coding.isEmpty() ? "Not coded" : coding, scaledFont(0.85),
                                            coding.isEmpty() ? theme().muted : theme().good, Qt::AlignRight);
                paintLine(painter, area.adjusted(0, 0, -taken - 8, 0), m_list->item(row)->text(), scaledFont(0.92),
                          theme().text);
            }));
        m_hint->setFont(scaledFont(0.85));
        setLayout(column({padded(row({m_heading, Stretch(), m_hint}), 12, 0), m_list}, 3));
        connect(m_list, &QListWidget::itemClicked, this, [this] { step(0); });
        connect(&workbench, &Workbench::codingChanged, m_list->viewport(), qOverload<>(&QWidget::update));
    }

    void display(std::vector<KinRow> rows, DocumentNumber open, const QString& name, const QString& hint, int mostRows)
    {
        m_list->clear();
        m_rows = std::move(rows);
        setVisible(m_rows.size() > 1);
        if (isHidden())
            return;
        const int rowHeight = fontMetrics().height() + 8;
        m_heading->setText(name);
        m_hint->setText(hint);
        m_list->setFixedHeight(rowHeight * std::min(int(m_rows.size()), mostRows));
        for (const KinRow& member : m_rows) {
            auto* item =
                new QListWidgetItem(member.note + (member.title.isEmpty() ? "(no subject)" : member.title), m_list);
            item->setSizeHint({0, rowHeight});
            if (member.number == open)
                m_list->setCurrentItem(item);
        }
        // Once the list has the size that was just asked for.
        QMetaObject::invokeMethod(
            this, [this] { m_list->scrollToItem(m_list->currentItem(), QListWidget::PositionAtCenter); },
            Qt::QueuedConnection);
    }

    void step(int by)
    {
        if (const int count = m_list->count(); count > 0)
            Q_EMIT m_panel.chosen(m_rows[size_t((m_list->currentRow() + by + count) % count)].number);
    }

private:
    FamilyPanel& m_panel;
    std::vector<KinRow> m_rows;
    QLabel* m_heading = heading({});
    QLabel* m_hint = caption({}, "muted");
    QListWidget* m_list = new QListWidget;
};

FamilyPanel::FamilyPanel(const Workbench& workbench)
    : m_family(new Section("Family", *this, workbench)), m_thread(new Section("Thread", *this, workbench)),
      m_similar(new Section("Near-duplicates", *this, workbench))
{
    setRole(this, "card");
    setLayout(padded(column({m_family, m_thread, m_similar}, 8), 0, 8));
    action(this, "Next in the thread", {QKeySequence("Shift+J")}, [this] { m_thread->step(1); });
    action(this, "Previous in the thread", {QKeySequence("Shift+K")}, [this] { m_thread->step(-1); });
    action(this, "Go to the inclusive message", {QKeySequence("Shift+F")}, [this] {
        if (m_reading->kin->heldBy)
            Q_EMIT chosen(*m_reading->kin->heldBy);
    });
    action(this, "Next near-duplicate", {QKeySequence("Shift+D")}, [this] { m_similar->step(1); });
    action(this, "Show differences from near-duplicates", {QKeySequence("D")}, [this, &workbench] {
        if (!m_reading->kin->similar.rows.empty())
            showDifferences(this, workbench.state().snapshot, m_reading);
    });
    hide();
}

void FamilyPanel::display(std::shared_ptr<const Reading> reading)
{
    m_reading = std::move(reading);
    const int sections = !m_reading ? 0
                                    : (m_reading->family.size() > 1) + (m_reading->kin->thread.total > 0) +
                                          (m_reading->kin->similar.total > 0);
    setVisible(sections > 0);
    if (isHidden())
        return;
    const Kinship& kin = *m_reading->kin;
    const DocumentNumber open = m_reading->document.number;
    const int mostRows = sections == 1 ? 5 : 3;
    std::vector<KinRow> family;
    for (const Relative& member : m_reading->family)
        family.push_back({member.number, member.title,
                          member.depth > 0 ? QString(3 * std::min(member.depth - 1, 6), ' ') + "↳ " : QString()});
    m_family->display(std::move(family), open, "Family of " + grouped(m_reading->familySize), {}, mostRows);
    m_thread->display(kin.thread.rows, open, "Thread of " + grouped(kin.thread.total),
                      kin.heldBy ? "○ all in a later one" : "● inclusive", mostRows);
    m_similar->display(kin.similar.rows, open, counted(kin.similar.total - 1, "near-duplicate"), "D compares",
                       mostRows);
}

void FamilyPanel::step()
{
    if (!isHidden())
        m_family->step(1);
}

} // namespace winnow::ui
