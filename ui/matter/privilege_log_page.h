#pragma once

#include "engine/workbench/privilege_log.h"
#include "engine/workbench/results.h"
#include "engine/workbench/workbench.h"
#include "ui/widgets/notice.h"
#include "ui/widgets/text_table.h"

#include <QCheckBox>
#include <QComboBox>

namespace winnow::ui {

/// The privilege log as it stands, with its descriptions to edit.
class PrivilegeLogPage : public QFrame {
    Q_OBJECT

public:
    explicit PrivilegeLogPage(Workbench& workbench);

Q_SIGNALS:
    void documentsWanted(const winnow::Finder& finder, const QString& about);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();
    void display(const PrivilegeLog& log);
    void showEntry();
    void edit(int row);
    void save(const QString& path);

    Workbench& m_workbench;
    PrivilegeLog m_log;
    QComboBox* m_scope = new QComboBox;
    QCheckBox* m_subjects = new QCheckBox("Subject lines");
    QCheckBox* m_fileNames = new QCheckBox("File names");
    QCheckBox* m_notes = new QCheckBox("Notes");
    QLabel* m_summary = label({}, "muted");
    QLabel* m_entry = label();
    TextTable* m_table;
    Notice* m_outcome = new Notice(Notice::Dismissal::ByButton);
    Job m_listing, m_saving;
};

} // namespace winnow::ui
