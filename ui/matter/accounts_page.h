#pragma once

#include "engine/workbench/results.h"
#include "engine/workbench/workbench.h"
#include "ui/matter/account_table.h"
#include "ui/widgets/notice.h"

namespace winnow::ui {

/// Accounts for every import, lists what could not be read, and retries and purges.
class AccountsPage : public QWidget {
    Q_OBJECT

public:
    explicit AccountsPage(Workbench& workbench);

Q_SIGNALS:
    void documentsWanted(const winnow::Finder& finder, const QString& about);
    void failed(const QString& message);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* importsCard();
    QWidget* exceptionsCard();
    void count();
    void showImports();
    void showExceptions();
    /// The chosen import's number; 0 if there is none.
    int chosenImport() const;
    void saveAs(const QString& path);
    void retry(const std::vector<DocumentNumber>& documents);
    void offerPurge();
    void purge(int import, const QString& reason);

    Workbench& m_workbench;
    Notice* m_outcome = new Notice(Notice::Dismissal::ByButton);
    QLabel* m_total = label();
    TextTable* m_imports = new TextTable("Imports", {"Import", "Started", "State", "Source", "#Documents"}, 3);
    AccountTable* m_sources = new AccountTable(m_workbench, "Reconciliation");
    TextTable* m_exceptions = new TextTable("Exceptions", {"Document", "Reason", "Source", "Detail"}, 3);
    QLabel* m_aboutExceptions = label({}, "muted");
    QLineEdit* m_password = lineEdit("Password", "A password to try. It is not stored.");
    QWidget* m_retrying = nullptr;
    Reconciliation m_reconciliation;
    QList<ImportRecord> m_records;
    QList<Exception> m_listed;
    bool m_isCounted = false;
    bool m_isWorking = false; ///< Whether it is this page that has the import job.
    Job m_counting, m_asking, m_saving;
};

} // namespace winnow::ui
