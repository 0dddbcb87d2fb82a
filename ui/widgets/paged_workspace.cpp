#include "ui/widgets/paged_workspace.h"

#include "ui/widgets/parts.h"

namespace winnow::ui {

PagedWorkspace::PagedWorkspace(const QString& name)
{
    m_names->setAccessibleName(name + " pages");
    setRole(m_names, "pages");
    m_names->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setLayout(padded(row({card(padded(column({m_names}), 6, 8)), {m_pages, 1}}, 10), 10, 2));
    connect(m_names, &QListWidget::currentRowChanged, this, [this](int row) {
        m_pages->setCurrentIndex(row);
        setFocusProxy(m_pages->currentWidget());
    });

    const auto turn = [this](int step) {
        m_names->setCurrentRow((m_names->currentRow() + step + m_names->count()) % m_names->count());
        setFocus();
    };
    action(this, "Next page of " + name, {QKeySequence("Ctrl+PgDown")}, [turn] { turn(1); });
    action(this, "Previous page of " + name, {QKeySequence("Ctrl+PgUp")}, [turn] { turn(-1); });
}

void PagedWorkspace::list(const QString& name, QWidget* page)
{
    m_pages->addWidget(page);
    auto* entry = new QListWidgetItem(name, m_names);
    const QSize size(fontMetrics().horizontalAdvance(name) + 20, fontMetrics().height() * 2);
    entry->setSizeHint(size);
    m_names->setFixedWidth(std::max(m_names->count() > 1 ? m_names->maximumWidth() : 110, size.width()));
    m_names->setCurrentRow(0);
}

void PagedWorkspace::showPage(const QString& name)
{
    m_names->setCurrentItem(m_names->findItems(name, Qt::MatchExactly).value(0, m_names->currentItem()));
    setFocus();
}

} // namespace winnow::ui
