#include "ui/matter/import_page.h"

#include "ui/matter/import_panel.h"

#include <QScrollArea>

namespace winnow::ui {

ImportPage::ImportPage(Workbench& workbench) : m_workbench(workbench)
{
    auto* import = new ImportPanel(workbench);
    auto* forms = new QScrollArea;
    forms->setWidget(holding(column({import})));
    forms->setWidgetResizable(true);
    forms->setFocusPolicy(Qt::NoFocus);

    const MatterSettings& settings = workbench.matter().settings();
    const auto figure = [](QLabel* number, const QString& name) { return column({number, caption(name, "muted")}, 0); };
    QLayout* figures = row({figure(m_documents, "documents"), figure(m_duplicates, "duplicates set aside"),
                            figure(m_exceptionCount, "exceptions"), Stretch()},
                           36);
    QLabel* where = label(QString("Kept in %1. Dates are shown and searched in %2.")
                              .arg(workbench.matter().folder().path, settings.zone.id()),
                          "muted");
    QLabel* none = label("Whoever held the documents is listed here, once some are imported.", "muted");
    connect(m_custodians->model(), &QAbstractItemModel::modelReset, none,
            [=, this] { none->setVisible(m_held.empty()); });
    none->hide();
    QLayout* holdings = column({card(padded(column({figures, where}), 16, 14)),
                                {card(padded(column({title("Custodians"), none, {m_custodians, 1}}), 16, 14)), 1}},
                               10);
    m_reconciliation = card(padded(column({row({title("This import"), {m_total, 1}}, 12), {m_sources, 1}}), 16, 14));
    m_reconciliation->hide();
    setLayout(column({{row({{forms, 3}, {holdings, 2}}, 10), 3}, {m_reconciliation, 2}}, 10));
    setFocusProxy(import);

    connect(import, &ImportPanel::reviewWanted, this, [this] { Q_EMIT documentsWanted({}, {}); });
    connect(m_custodians, &TextTable::rowOpened, this, [this](int row) {
        Q_EMIT documentsWanted(finderOf(setOf(m_held[size_t(row)].documents, m_workbench.state().snapshot->size())),
                               "Held by " + m_custodians->cells(row).first() + '.');
    });
    connect(m_sources, &AccountTable::documentsWanted, this, &ImportPage::documentsWanted);
    connect(m_sources, &AccountTable::failed, this, &ImportPage::failed);
    for (const Job* job : {&m_counting, &m_reconciling})
        connect(job, &Job::failed, this, &ImportPage::failed);
    connect(&workbench, &Workbench::documentsChanged, this, &ImportPage::count);
    connect(&workbench, &Workbench::imported, this,
            [this](const ImportResult& result) { showReconciliation(result.import); });
    connect(&workbench.importJob(), &Job::runningChanged, this, [this](bool running) {
        if (running)
            m_reconciliation->hide();
    });
}

void ImportPage::count()
{
    if (!isVisible() || !m_workbench.state().snapshot)
        return;
    m_counting.start(
        [snapshot = m_workbench.state().snapshot](const Monitor&) {
            return std::pair(snapshot->collection().tally(), snapshot->groups(Attribute::Custodian));
        },
        [this](auto holdings) {
            Tally tally;
            std::tie(tally, m_held) = std::move(holdings);
            m_documents->setText(grouped(tally.documents));
            m_duplicates->setText(grouped(tally.duplicates));
            m_exceptionCount->setText(grouped(tally.exceptions));

            QList<QStringList> custodians;
            for (const auto& [name, documents] : m_held)
                custodians << QStringList{name.isEmpty() ? "(none)" : name, grouped(std::ssize(documents))};
            m_custodians->setRows(custodians);
        });
}

void ImportPage::showReconciliation(int import)
{
    m_reconciling.start([import, path = m_workbench.matter().folder().collection()](
                            const Monitor&) { return reconcile(Collection(path).database(), import); },
                        [this, import](const Reconciliation& reconciliation) {
                            showTotal(m_total, reconciliation);
                            m_sources->showImport(reconciliation, import);
                            m_reconciliation->show();
                        });
}

} // namespace winnow::ui
