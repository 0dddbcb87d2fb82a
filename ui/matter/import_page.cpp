#include "ui/matter/import_page.h"

#include "ui/matter/import_panel.h"

#include <QScrollArea>

namespace winnow::ui {

ImportPage::ImportPage(Workbench& workbench) : m_workbench(workbench)
{
    auto* import = new ImportPanel(workbench);
    auto* forms = new QScrollArea;
    forms->setWidget(holding(column({import, Stretch()}, 10)));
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

    connect(import, &ImportPanel::reviewWanted, this, [this] { Q_EMIT documentsWanted({}, {}); });
    connect(m_custodians, &TextTable::rowOpened, this, [this](int row) {
        open({"Held by " + m_custodians->cells(row).first() + '.', m_held[size_t(row)].documents});
    });
    connect(m_exceptions, &TextTable::rowOpened, this,
            [this](int row) { open({"From the exceptions.", {m_listed[row].document}}); });
    connect(&m_counting, &Job::failed, this, &ImportPage::failed);
    connect(&workbench, &Workbench::documentsChanged, this, &ImportPage::count);
}

void ImportPage::count()
{
    m_counting.start(
        [snapshot = m_workbench.state().snapshot](const Monitor&) {
            const Collection collection = snapshot->collection();
            return std::tuple(collection.tally(), snapshot->groups(Attribute::Custodian), collection.exceptions());
        },
        [this](auto accounts) {
            Tally tally;
            std::tie(tally, m_held, m_listed) = std::move(accounts);
            m_documents->setText(grouped(tally.documents));
            m_duplicates->setText(grouped(tally.duplicates));
            m_exceptionCount->setText(grouped(tally.exceptions));

            QList<QStringList> custodians;
            for (const auto& [name, documents] : m_held)
                custodians << QStringList{name.isEmpty() ? "(none)" : name, grouped(std::ssize(documents))};
            m_custodians->setRows(custodians);
            QList<QStringList> exceptions;
            for (const Exception& one : m_listed)
                exceptions << QStringList{one.id, one.problem.reason, one.problem.detail, one.source};
            m_exceptions->setRows(exceptions);
            m_exceptions->setHidden(exceptions.isEmpty());
            m_noExceptions->setVisible(exceptions.isEmpty());
        });
}

void ImportPage::open(const DocumentGroup& group)
{
    Q_EMIT documentsWanted(finderOf(setOf(group.documents, m_workbench.state().snapshot->size())), group.name);
}

} // namespace winnow::ui
