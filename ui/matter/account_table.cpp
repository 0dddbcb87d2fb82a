#include "ui/matter/account_table.h"

#include "ui/widgets/parts.h"

namespace winnow::ui {
namespace {

QStringList accountHeader()
{
    QStringList header{"Custodian", "Source"};
    for (const QString& column : accountColumns)
        header << '#' + column;
    return header;
}

} // namespace

AccountTable::AccountTable(Workbench& workbench, const QString& name)
    : TextTable(name, accountHeader(), 1), m_workbench(workbench)
{
    setTextElideMode(Qt::ElideMiddle);
    connect(&m_finding, &Job::failed, this, &AccountTable::failed);
    connect(this, &TextTable::rowOpened, this, [this](int row, int column) {
        const QString name = accountColumns.value(column - 2);
        const QString from = " from " + cells(row)[0] + ", " + m_keys[row].source + '.';
        if (name == "Duplicates")
            open({m_keys[row]}, AccountPart::Duplicates, "Kept in place of the duplicates" + from);
        else if (name == "Exceptions")
            open({m_keys[row]}, AccountPart::Exceptions, "Documents with exceptions" + from);
        else
            open({m_keys[row]}, AccountPart::Documents, "Documents" + from);
    });
}

void AccountTable::showImport(const Reconciliation& reconciliation, int import)
{
    m_keys.clear();
    QList<QStringList> rows;
    for (const auto& [key, account] : reconciliation) {
        if (key.import != import)
            continue;
        m_keys << key;
        rows << QStringList{key.custodian.isEmpty() ? "(none)" : key.custodian, key.source};
        std::ranges::transform(figuresOf(account), std::back_inserter(rows.last()), grouped);
    }
    setRows(rows);
}

void AccountTable::openImport(int import)
{
    open(m_keys, AccountPart::Documents, QString("Documents from import %1.").arg(import));
}

void AccountTable::open(const QList<AccountKey>& keys, AccountPart part, const QString& about)
{
    if (const auto snapshot = m_workbench.state().snapshot)
        m_finding.start(
            [=](const Monitor&) {
                return setOf(documentsBehind(snapshot->collection().database(), keys, part), snapshot->size());
            },
            [this, about](const DocumentSet& documents) { Q_EMIT documentsWanted(finderOf(documents), about); });
}

void showTotal(QLabel* label, const Reconciliation& reconciliation)
{
    label->setText(describe(reconciliation));
    setRole(label, isBalanced(reconciliation) ? "" : "error");
}

} // namespace winnow::ui
