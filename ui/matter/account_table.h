#pragma once

#include "engine/workbench/accounting.h"
#include "engine/workbench/results.h"
#include "engine/workbench/workbench.h"
#include "ui/widgets/text_table.h"

#include <QLabel>

namespace winnow::ui {

/// One import's reconciliation, by custodian and source. A row opens its documents.
class AccountTable : public TextTable {
    Q_OBJECT

public:
    AccountTable(Workbench& workbench, const QString& name);

    void showImport(const Reconciliation& reconciliation, int import);
    void openImport(int import);

Q_SIGNALS:
    void documentsWanted(const winnow::Finder& finder, const QString& about);
    void failed(const QString& message);

private:
    void open(const QList<AccountKey>& keys, AccountPart part, const QString& about);

    Workbench& m_workbench;
    QList<AccountKey> m_keys;
    Job m_finding;
};

/// Puts the equation on a label, as an alarm if any part of it does not hold.
void showTotal(QLabel* label, const Reconciliation& reconciliation);

} // namespace winnow::ui
