#include "ui/matter/matter_page.h"

#include "engine/workbench/filters.h"
#include "ui/matter/firm_panel.h"
#include "ui/matter/import_panel.h"

#include <QScrollArea>

namespace winnow::ui {
namespace {

struct Accounts {
    Tally tally;
    QList<QStringList> custodians;
    QList<QStringList> exceptions;
};

Accounts accountsOf(const Collection& collection)
{
    Accounts accounts{collection.tally()};
    for (const auto& [name, documents] : collection.custodians())
        accounts.custodians << QStringList{name.isEmpty() ? "(none)" : name, grouped(documents), name};
    for (const Exception& exception : collection.exceptions())
        accounts.exceptions << QStringList{exception.id, exception.problem.reason, exception.problem.detail,
                                           exception.source};
    return accounts;
}

} // namespace

MatterPage::MatterPage(Workbench& workbench) : m_workbench(workbench)
{
    auto* import = new ImportPanel(workbench);
    auto* forms = new QScrollArea;
    forms->setWidget(holding(column({import, new FirmPanel(workbench), Stretch()}, 10)));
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
    m_exceptions->setTextElideMode(Qt::ElideMiddle);
    QLayout* accounts = column({card(padded(column({figures, where}), 16, 14)),
                                {card(padded(column({title("Custodians"), {m_custodians, 1}}), 16, 14)), 1},
                                card(padded(column({title("Exceptions"), m_noExceptions, {m_exceptions, 1}}), 16, 14))},
                               10);
    setLayout(padded(row({{forms, 4}, {accounts, 5}}, 10), 10, 2));
    setFocusProxy(import);

    connect(import, &ImportPanel::reviewWanted, this, [this] { Q_EMIT searchWanted({}); });
    connect(m_custodians, &TextTable::rowOpened, this, [this](int row) {
        const QString name = m_custodians->cells(row).last();
        Q_EMIT searchWanted(name.isEmpty() ? "NOT custodian:*" : filterOn("custodian", name));
    });
    connect(m_exceptions, &TextTable::rowOpened, this,
            [this](int row) { Q_EMIT searchWanted(filterOn("id", m_exceptions->cells(row).first())); });
    connect(&m_counting, &Job::failed, this, &MatterPage::failed);
    connect(&workbench, &Workbench::documentsChanged, this, &MatterPage::count);
}

void MatterPage::count()
{
    m_counting.start(
        [snapshot = m_workbench.state().snapshot](const Monitor&) { return accountsOf(snapshot->collection()); },
        [this](const Accounts& accounts) {
            m_documents->setText(grouped(accounts.tally.documents));
            m_duplicates->setText(grouped(accounts.tally.duplicates));
            m_exceptionCount->setText(grouped(accounts.tally.exceptions));
            m_custodians->setRows(accounts.custodians);
            m_exceptions->setRows(accounts.exceptions);
            m_exceptions->setHidden(accounts.exceptions.isEmpty());
            m_noExceptions->setVisible(accounts.exceptions.isEmpty());
        });
}

} // namespace winnow::ui
