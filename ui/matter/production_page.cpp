#include "ui/matter/production_page.h"

#include "engine/text/file.h"
#include "ui/matter/controls.h"
#include "ui/widgets/dialogs.h"

#include <QDir>

namespace winnow::ui {

ProductionPage::ProductionPage(Workbench& workbench)
    : m_workbench(workbench),
      m_query(new QueryEdit("Documents to produce", "A search", "Its hits go out with their whole families.",
                            [&workbench] { return workbench.fieldsForTyping(); })),
      m_holds(new HoldsPanel(workbench, "Held documents")),
      m_history(new TextTable("Deliveries",
                              {"Delivery", "Date", "Bates numbers", "Withheld", "Redacted", "Folder", "#Documents"}, 5))
{
    m_query->setText("responsive:yes AND produced:no");
    m_advice->setText("Check the search to see what would go out, and what is held. Nothing is written until you "
                      "choose Produce and confirm.");
    m_advice->setAlignment(Qt::AlignTop);
    setLayout(column({card(padded(form(), 16, 14)),
                      {card(padded(column({m_outcome, {m_holds, 1}, {m_advice, 1}}), 16, 14)), 1},
                      card(padded(column({m_history}), 16, 4))},
                     10));
    setFocusProxy(m_prefix);

    connect(m_query, &QueryEdit::submitted, this, [this] { check(false); });
    connect(m_folder, &QLineEdit::returnPressed, this, [this] { check(true); });
    connect(m_holds, &HoldsPanel::documentsWanted, this, &ProductionPage::documentsWanted);
    connect(m_holds, &HoldsPanel::changed, this, &ProductionPage::showCheck);
    connect(&m_working, &Job::failed, this, &ProductionPage::showFailure);
    connect(&workbench, &Workbench::listsChanged, this, [this] {
        if (isVisible())
            listProductions();
    });
    connect(m_history, &TextTable::rowOpened, this, [this](int row) {
        const ProductionRecord record = m_productions[row];
        Q_EMIT documentsWanted(
            [record](const MatterState& state, Order order, const std::stop_token& stop) {
                return findDocuments(state, "produced:" + QString::number(record.number), order, stop);
            },
            record.name() + '.');
    });
}

QLayout* ProductionPage::form()
{
    const auto browse = [this] {
        chooseFolder(this, "Where to write the production", [this](const QString& chosen) {
            const QString name = QString("Production %1").arg(m_productions.size() + 1);
            m_folder->setText(deliveryFolder(chosen, name));
        });
    };
    QPushButton* choose = button("Choose…", browse);
    QPushButton* checking = button("&Check", [this] { check(false); });
    QPushButton* producing = button("&Produce…", [this] { check(true); }, "primary");
    m_waive->hide();
    connect(&m_working, &Job::runningChanged, this, [=, this](bool running) {
        for (QPushButton* one : {checking, producing, m_waive})
            one->setDisabled(running);
        if (!running && m_outcome->text().endsWith(u'…'))
            m_outcome->inform("Stopped. Nothing was produced.");
    });
    const auto named = [](QWidget* field) { return column({caption(field->accessibleName(), "muted"), field}, 2); };
    QBoxLayout* where = row({{named(m_prefix), 1}, {named(m_start), 1}, {named(m_folder), 4}, choose});
    where->setAlignment(choose, Qt::AlignBottom);
    return column({title("Produce documents"), m_query, where,
                   row({{new ProgressStrip(m_working), 3},
                        Stretch(),
                        cancelButton(m_working, "Stop"),
                        m_waive,
                        checking,
                        producing})});
}

void ProductionPage::showEvent(QShowEvent*)
{
    listProductions();
    if (!m_summary.isEmpty())
        check(false);
}

void ProductionPage::listProductions()
{
    try {
        m_productions = storedProductions(m_workbench.matter().work().database());
    } catch (const Error& error) {
        m_outcome->warn(error.message());
    }
    QList<QStringList> rows;
    for (const ProductionRecord& one : std::as_const(m_productions))
        rows << QStringList{one.name(),
                            one.time.toTimeZone(m_workbench.state().zone).toString("yyyy-MM-dd HH:mm"),
                            one.range,
                            grouped(one.withheld),
                            grouped(one.redacted),
                            QDir::toNativeSeparators(one.folder),
                            grouped(one.documents)};
    m_history->setRows(rows);
    m_history->parentWidget()->setVisible(!rows.isEmpty());
    m_history->setFixedHeight((m_history->fontMetrics().height() + 12) * (std::min(int(rows.size()), 4) + 1) + 6);
    if (m_prefix->text().isEmpty())
        m_prefix->setText(lastBatesPrefix(m_workbench.matter().work().database()));
}

void ProductionPage::check(bool thenProduce)
{
    if (m_working.isRunning() || !m_workbench.state().snapshot)
        return;
    ProductionRequest request{m_query->text(), typedPath(m_folder->text()), m_prefix->text(), m_workbench.reviewer()};
    if (const QString start = m_start->text().trimmed().remove(','); !start.isEmpty())
        request.start = start.toLongLong();
    if (thenProduce && (request.prefix.isEmpty() || request.folder.isEmpty() || request.start.value_or(1) < 1))
        return m_outcome->warn(
            "Give a Bates prefix and a folder, and a first number only if it is a number from 1 up.");
    m_outcome->inform("Checking…");
    m_working.start(
        [known = m_workbench.state(), query = request.query](const Monitor& monitor) {
            const DeliveryState state = deliveryStateOf(known.snapshot->folder().path, &known, monitor);
            return checkProduction(state, familiesOfHits(state.matter, query, monitor.stop), monitor);
        },
        [=, this](const ProductionCheck& checked) {
            m_summary = describe(checked);
            m_notices = checked.notices;
            m_holds->display(checked.holds);
            showCheck();
            if (thenProduce)
                checked.holds.isEmpty() ? confirm(request) : m_holds->openAll();
            else if (!checked.holds.isEmpty() && isVisible())
                m_holds->setFocus();
        });
}

void ProductionPage::showCheck()
{
    const QList<ProductionHold>& holds = m_holds->holds();
    if (holds.isEmpty())
        m_outcome->inform("Ready to produce " + m_summary);
    else
        m_outcome->warn(QString("Not ready: %1 held, out of %2").arg(grouped(documentsHeld(holds)), m_summary));
    m_advice->setText(m_notices.join('\n'));
    m_advice->setVisible(holds.isEmpty());
    m_waive->setVisible(std::ranges::count(holds, HoldKind::Undecided, &ProductionHold::kind) > 0);
}

void ProductionPage::confirm(const ProductionRequest& request)
{
    const QStringList lines = QStringList{m_summary} + m_notices;
    openForm(this, "Produce",
             column({label(lines.join("\n\n")),
                     label(QString("They are written to %1 and numbered under %2. Bates numbers can never be changed.")
                               .arg(QDir::toNativeSeparators(request.folder), request.prefix),
                           "muted")}),
             "Produce", [=, this] { write(request); });
}

void ProductionPage::write(const ProductionRequest& request)
{
    m_outcome->inform("Producing…");
    m_working.start(
        [known = m_workbench.state(), request](const Monitor& monitor) {
            return produce(known.snapshot->folder().path, request, &known, monitor);
        },
        [this](const ProductionResult& result) {
            m_summary.clear();
            m_folder->clear();
            m_start->clear();
            m_outcome->inform(describe(result.record));
            m_advice->setText(QString("It is in %1. Serve it with its privilege log, from the next page.")
                                  .arg(QDir::toNativeSeparators(result.record.folder)));
            listProductions();
        });
}

void ProductionPage::planWaiver()
{
    m_working.start(
        [known = m_workbench.state(), query = m_query->text()](const Monitor& monitor) {
            monitor.report({"Looking for signs of privilege"});
            const DeliveryState state = deliveryStateOf(known.snapshot->folder().path, &known, monitor);
            return winnow::planWaiver(state, familiesOfHits(state.matter, query, monitor.stop), monitor.stop);
        },
        [this](const WaiverPlan& plan) { askToWaive(plan); });
}

void ProductionPage::askToWaive(const WaiverPlan& plan)
{
    QBoxLayout* content = column({label(describe(plan))});
    if (plan.allowed.empty()) {
        openForm(this, "Waive privilege review", content);
        return;
    }
    QLineEdit* reason = lineEdit("Reason", "Why, for the record");
    content->addWidget(
        label("Waived documents go out with nobody having read them for privilege. They have no privilege "
              "term, attorney, high score or unreadable content, and can still be privileged.",
              "muted"));
    content->addWidget(reason);
    openForm(this, "Waive privilege review", content, "Record the waiver", [=, this] {
        m_workbench.change(
            [&](Database& work) { storeWaiver(work, plan.allowed, reason->text(), m_workbench.reviewer()); });
        check(false);
    });
    reason->setFocus();
}

void ProductionPage::showFailure(const QString& message, const std::exception_ptr& error)
{
    try {
        std::rethrow_exception(error);
    } catch (const ProductionRefused& refused) {
        m_holds->display(refused.holds);
        showCheck();
        m_holds->openAll();
    } catch (const std::exception&) {
        m_summary.clear();
        m_holds->display({});
        m_advice->clear();
        m_advice->show();
        m_outcome->warn(message);
    }
}

} // namespace winnow::ui
