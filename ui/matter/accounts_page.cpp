#include "ui/matter/accounts_page.h"

#include "engine/workbench/derived.h"
#include "ui/matter/controls.h"
#include "ui/widgets/dialogs.h"

namespace winnow::ui {

AccountsPage::AccountsPage(Workbench& workbench) : m_workbench(workbench)
{
    Job& job = workbench.importJob();
    setLayout(column(
        {m_outcome, row({{new ProgressStrip(job), 1}, cancelButton(job)}), {importsCard(), 7}, {exceptionsCard(), 5}},
        10));
    setFocusProxy(m_imports);

    connect(&job, &Job::runningChanged, m_retrying, &QWidget::setDisabled);
    connect(&job, &Job::failed, this, [this](const QString& message) {
        if (std::exchange(m_isWorking, false))
            m_outcome->warn(message);
    });
    for (const Job* own : {&m_counting, &m_asking, &m_saving})
        connect(own, &Job::failed, m_outcome, &Notice::warn);
    connect(m_sources, &AccountTable::documentsWanted, this, &AccountsPage::documentsWanted);
    connect(m_sources, &AccountTable::failed, this, &AccountsPage::failed);
    connect(&workbench, &Workbench::documentsChanged, this, [this] {
        m_isCounted = false;
        if (isVisible())
            count();
    });
}

QWidget* AccountsPage::importsCard()
{
    QPushButton* save = button("Export…", [this] {
        chooseNewFile(this, "Reconciliation", "Excel workbook (*.xlsx);;PDF (*.pdf);;CSV (*.csv)",
                      [this](const QString& path) { saveAs(path); });
    });
    QPushButton* purge = button("Purge this import…", [this] { offerPurge(); });
    QLabel* chosen = heading("The chosen import, by custodian and source");
    connect(&m_workbench.importJob(), &Job::runningChanged, purge, &QWidget::setDisabled);
    connect(m_imports->model(), &QAbstractItemModel::modelReset, this, [=, this] {
        for (QWidget* each : std::initializer_list<QWidget*>{save, purge, chosen})
            each->setHidden(m_records.isEmpty());
    });
    m_total->setAccessibleName("Total");
    m_imports->setTextElideMode(Qt::ElideMiddle);
    connect(m_imports->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            [this] { m_sources->showImport(m_reconciliation, chosenImport()); });
    connect(m_imports, &TextTable::rowOpened, this, [this] { m_sources->openImport(chosenImport()); });
    return card(
        padded(column({row({title("Imports"), {m_total, 1}, purge, save}, 12), {m_imports, 1}, chosen, {m_sources, 2}}),
               16, 14));
}

QWidget* AccountsPage::exceptionsCard()
{
    const auto retryChosen = [this] {
        if (const int row = m_exceptions->currentIndex().row(); row >= 0)
            retry({m_listed[row].document});
        else
            m_outcome->warn("Choose an exception in the list first.");
    };
    m_password->setEchoMode(QLineEdit::Password);
    m_retrying = holding(row({{m_password, 1},
                              button("Retry the chosen one", retryChosen),
                              button("Retry all", [this] { retry({}); }, "primary")}));
    m_exceptions->setTextElideMode(Qt::ElideMiddle);
    connect(m_password, &QLineEdit::returnPressed, this, [this] { retry({}); });
    connect(m_exceptions, &TextTable::rowOpened, this, [this](int row) {
        Q_EMIT documentsWanted(
            finderOf(setOf(std::array{m_listed[row].document}, m_workbench.state().snapshot->size())),
            "From the exceptions.");
    });
    return card(padded(column({row({title("Exceptions"), {m_aboutExceptions, 1}}, 12), {m_exceptions, 1}, m_retrying}),
                       16, 14));
}

void AccountsPage::showEvent(QShowEvent*)
{
    if (!m_isCounted && m_workbench.state().snapshot)
        count();
}

void AccountsPage::count()
{
    m_isCounted = true;
    m_counting.start(
        [snapshot = m_workbench.state().snapshot](const Monitor&) {
            const Collection collection = snapshot->collection();
            return std::tuple(reconcile(collection.database()), importRecords(collection.database()),
                              collection.exceptions());
        },
        [this](auto accounts) {
            std::tie(m_reconciliation, m_records, m_listed) = std::move(accounts);
            std::ranges::reverse(m_records);
            showImports();
            showExceptions();
        });
}

void AccountsPage::showImports()
{
    showTotal(m_total, m_reconciliation);
    if (m_records.isEmpty())
        m_total->setText("None yet. Start on the Import page.");
    QMap<int, ItemAccount> accounts;
    for (const auto& [key, account] : m_reconciliation)
        accounts[key.import] += account;
    QList<QStringList> rows;
    for (const ImportRecord& record : std::as_const(m_records))
        rows << QStringList{QString::number(record.number),
                            record.started.toTimeZone(m_workbench.state().zone).toString("yyyy-MM-dd HH:mm"),
                            record.state() == "unfinished" ? "unfinished: import it again" : record.state(),
                            record.path, grouped(accounts[record.number].documents)};
    m_imports->setRows(rows);
    if (!m_imports->currentIndex().isValid())
        m_imports->selectRow(0);
    m_sources->showImport(m_reconciliation, chosenImport());
}

void AccountsPage::showExceptions()
{
    QList<QStringList> rows;
    QMap<QString, int> reasons;
    for (const Exception& one : std::as_const(m_listed)) {
        rows << QStringList{one.id, one.problem.reason, one.source, one.problem.detail};
        ++reasons[one.problem.reason];
    }
    m_exceptions->setRows(rows);
    QStringList counts;
    for (const auto& [reason, count] : reasons.asKeyValueRange())
        counts << grouped(count) + ' ' + reason;
    m_aboutExceptions->setText(rows.isEmpty() ? "None. Anything that cannot be read is listed here, with the reason."
                                              : counts.join(", ") + ". A retry keeps ids and coding.");
    m_retrying->setHidden(rows.isEmpty());
}

int AccountsPage::chosenImport() const
{
    return m_records.value(m_imports->currentIndex().row()).number;
}

void AccountsPage::saveAs(const QString& path)
{
    m_saving.start(
        [folder = m_workbench.matter().folder().path, path](const Monitor&) {
            exportReconciliation(Matter(folder), path);
            return path;
        },
        [this](const QString& saved) { m_outcome->inform("Saved " + saved + '.'); });
}

void AccountsPage::retry(const std::vector<DocumentNumber>& documents)
{
    if (m_workbench.importJob().isRunning())
        return;
    const RetryRequest request{documents,
                               m_password->text().isEmpty() ? QStringList() : QStringList{m_password->text()}};
    m_password->setText({});
    m_outcome->inform({});
    m_isWorking = true;
    m_workbench.importJob().start([folder = m_workbench.matter().folder().path,
                                   request](const Monitor& monitor) { return retryIn(folder, request, monitor); },
                                  [this](const RetryResult& result) {
                                      m_isWorking = false;
                                      m_outcome->inform(
                                          (QStringList{describe(result)} + result.notices.mid(0, 5)).join('\n'));
                                  });
}

void AccountsPage::offerPurge()
{
    const ImportRecord record = m_records.value(m_imports->currentIndex().row());
    if (record.number == 0)
        return m_outcome->warn("Choose an import in the list first.");
    m_asking.start([folder = m_workbench.matter().folder().path,
                    record](const Monitor&) { return describePurge(Matter(folder), record.number); },
                   [this, record](const QString& effect) {
                       QLineEdit* reason = lineEdit("Reason", "The reason, for the audit trail");
                       openForm(
                           this, "Purge an import",
                           column({label(record.path), label(effect),
                                   label("This cannot be undone. Your own files are not touched.", "muted"), reason}),
                           "Purge", [=, this] { purge(record.number, reason->text()); });
                       reason->setFocus();
                   });
}

void AccountsPage::purge(int import, const QString& reason)
{
    if (reason.trimmed().isEmpty())
        throw InputError("Give the reason.");
    if (m_workbench.importJob().isRunning())
        throw InputError("Wait for the import to finish, or cancel it.");
    m_outcome->inform({});
    m_isWorking = true;
    m_workbench.importJob().start(
        [=, folder = m_workbench.matter().folder().path, reviewer = m_workbench.reviewer()](const Monitor& monitor) {
            return purgeFrom(folder, import, reviewer, reason, monitor);
        },
        [this](const PurgeEffect& effect) {
            m_isWorking = false;
            m_outcome->inform(describe(effect));
        });
}

} // namespace winnow::ui
