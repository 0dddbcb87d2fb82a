#pragma once

#include "engine/workbench/overlays.h"
#include "engine/workbench/results.h"
#include "engine/workbench/workbench.h"
#include "ui/widgets/column_mapping.h"
#include "ui/widgets/notice.h"
#include "ui/widgets/query_edit.h"
#include "ui/widgets/text_table.h"

#include <QCheckBox>

namespace winnow::ui {

/// Takes coding out to a table, and brings a table's coding in after a preview.
class OverlayPage : public QWidget {
    Q_OBJECT

public:
    explicit OverlayPage(Workbench& workbench);

Q_SIGNALS:
    void documentsWanted(const winnow::Finder& finder, const QString& about);

private:
    QLayout* exportForm();
    void read();
    void preview();
    void apply();
    void save(bool removesPrivilege);

    Workbench& m_workbench;
    std::shared_ptr<const Table> m_file;
    OverlayPlan m_plan;
    QLineEdit* m_path = lineEdit("Overlay", "A CSV, DAT or XLSX file with an id column and a column for each field");
    ColumnMapping* m_mapping = new ColumnMapping;
    QCheckBox* m_emptyBlanks = new QCheckBox("An empty cell blanks its field");
    TextTable* m_changes;
    QWidget* m_preview;
    QPushButton* m_apply = button("Appl&y", [this] { apply(); }, "primary");
    Notice* m_outcome = new Notice;
    Notice* m_exported = new Notice;
    Job m_previewing, m_exporting;
};

} // namespace winnow::ui
