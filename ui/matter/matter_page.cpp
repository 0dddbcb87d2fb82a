#include "ui/matter/matter_page.h"

#include "ui/matter/firm_panel.h"
#include "ui/matter/import_page.h"

namespace winnow::ui {

template <typename Page>
Page* MatterPage::addPage(const QString& name, Page* page)
{
    m_pages->addWidget(page);
    auto* entry = new QListWidgetItem(name, m_names);
    entry->setSizeHint({0, fontMetrics().height() * 2});
    if constexpr (requires { &Page::documentsWanted; })
        connect(page, &Page::documentsWanted, this, &MatterPage::documentsWanted);
    if constexpr (requires { &Page::failed; })
        connect(page, &Page::failed, this, &MatterPage::failed);
    return page;
}

MatterPage::MatterPage(Workbench& workbench)
{
    addPage("Import", new ImportPage(workbench));
    addPage("Firm", new FirmPanel(workbench));

    m_names->setAccessibleName("Matter pages");
    m_names->setFixedWidth(fontMetrics().horizontalAdvance("Imports and exceptions") + 20);
    setLayout(padded(row({card(padded(column({m_names}), 6, 8)), {m_pages, 1}}, 10), 10, 2));
    connect(m_names, &QListWidget::currentRowChanged, this, [this](int row) {
        m_pages->setCurrentIndex(row);
        setFocusProxy(m_pages->currentWidget());
    });
    m_names->setCurrentRow(0);

    const auto turn = [this](int step) {
        m_names->setCurrentRow((m_names->currentRow() + step + m_names->count()) % m_names->count());
        setFocus();
    };
    action(this, "Next page of Matter", {QKeySequence("Ctrl+PgDown")}, [turn] { turn(1); });
    action(this, "Previous page of Matter", {QKeySequence("Ctrl+PgUp")}, [turn] { turn(-1); });
}

void MatterPage::showPage(const QString& name)
{
    m_names->setCurrentItem(m_names->findItems(name, Qt::MatchExactly).value(0, m_names->currentItem()));
    setFocus();
}

} // namespace winnow::ui
