#pragma once

#include "ui/matter/account_table.h"
#include "ui/widgets/parts.h"

namespace winnow::ui {

/// Importing, with the reconciliation of the last import and what the matter holds so far.
class ImportPage : public QWidget {
    Q_OBJECT

public:
    explicit ImportPage(Workbench& workbench);

Q_SIGNALS:
    /// With no finder, it is the queue that is wanted.
    void documentsWanted(const winnow::Finder& finder, const QString& about);
    void failed(const QString& message);

protected:
    void showEvent(QShowEvent*) override { count(); }

private:
    void count();
    void showReconciliation(int import);

    Workbench& m_workbench;
    QLabel* m_documents = title({}, 1.7);
    QLabel* m_duplicates = title({}, 1.7);
    QLabel* m_exceptionCount = title({}, 1.7);
    TextTable* m_custodians = new TextTable("Custodians", {"Custodian", "#Documents"}, 0);
    QLabel* m_total = label();
    AccountTable* m_sources = new AccountTable(m_workbench, "This import");
    QWidget* m_reconciliation = nullptr;
    std::vector<DocumentGroup> m_held;
    Job m_counting, m_reconciling;
};

} // namespace winnow::ui
