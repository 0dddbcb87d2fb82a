#pragma once

#include "engine/workbench/clawback.h"
#include "ui/matter/holds_panel.h"

namespace winnow::ui {

/// The produced documents that have since been coded privileged, and the papers that get them back.
class ClawbackPage : public QFrame {
    Q_OBJECT

public:
    explicit ClawbackPage(Workbench& workbench);

Q_SIGNALS:
    void documentsWanted(const winnow::Finder& finder, const QString& about);

protected:
    void showEvent(QShowEvent*) override { refresh(); }

private:
    void refresh();
    void write();

    Workbench& m_workbench;
    QList<RecalledItem> m_items;
    QLabel* m_summary = label({}, "muted");
    TextTable* m_table;
    QLineEdit* m_folder = lineEdit("Clawback folder", "A new or empty folder");
    QWidget* m_form;
    Notice* m_outcome = new Notice(Notice::Dismissal::ByButton);
    QLabel* m_aboutHolds = label();
    HoldsPanel* m_holds;
    Job m_listing, m_writing;
};

/// Stands above every workspace for as long as a clawback is due.
class ClawbackAlert : public QFrame {
    Q_OBJECT

public:
    explicit ClawbackAlert(Workbench& workbench);

Q_SIGNALS:
    void pageWanted();

private:
    void refresh();

    Workbench& m_workbench;
    QLabel* m_text = label();
    int m_revision = -1; ///< Of the privilege coding that was last looked at.
    Job m_looking{Job::Urgency::Later};
};

} // namespace winnow::ui
