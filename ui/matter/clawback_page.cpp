#include "ui/matter/clawback_page.h"

#include "engine/text/file.h"
#include "ui/matter/controls.h"
#include "ui/widgets/dialogs.h"

#include <QDir>

namespace winnow::ui {

ClawbackPage::ClawbackPage(Workbench& workbench)
    : m_workbench(workbench),
      m_table(new TextTable("To claw back", {"Bates", "Document", "Production", "Reason", "Replacement"}, 3)),
      m_holds(new HoldsPanel(workbench, "Also to look at"))
{
    const auto browse = [this] {
        chooseFolder(this, "Where to write the clawback", [this](const QString& chosen) {
            const QString name = "Clawback " + QDate::currentDate().toString(Qt::ISODate);
            m_folder->setText(deliveryFolder(chosen, name));
        });
    };
    QPushButton* writing = button("&Write the clawback", [this] { write(); }, "primary");
    m_form = holding(column({{m_table, 1}, row({{m_folder, 1}, button("Choose…", browse), writing})}));
    m_form->hide();
    setRole(this, "card");
    setLayout(padded(column({title("Clawback"),
                             m_summary,
                             m_outcome,
                             new ProgressStrip(m_writing),
                             {m_form, 100},
                             m_aboutHolds,
                             {m_holds, 100},
                             Stretch()}),
                     16, 14));
    setFocusProxy(m_folder);

    connect(m_folder, &QLineEdit::returnPressed, this, &ClawbackPage::write);
    connect(m_holds, &HoldsPanel::documentsWanted, this, &ClawbackPage::documentsWanted);
    connect(m_holds, &HoldsPanel::changed, this, &ClawbackPage::refresh);
    connect(m_table, &TextTable::rowOpened, this, [this](int row) {
        Q_EMIT documentsWanted(finderOf(setOf({&m_items[row].sent.document, 1}, m_workbench.state().snapshot->size())),
                               "To be clawed back.");
    });
    connect(&m_writing, &Job::runningChanged, writing, &QWidget::setDisabled);
    for (Job* job : {&m_listing, &m_writing})
        connect(job, &Job::failed, m_outcome, &Notice::warn);
    connect(&m_writing, &Job::failed, this, &ClawbackPage::refresh);
    for (const auto change : {&Workbench::documentsChanged, &Workbench::codingChanged})
        connect(&workbench, change, this, &ClawbackPage::refresh);
}

void ClawbackPage::refresh()
{
    if (!isVisible() || !m_workbench.state().snapshot)
        return;
    m_summary->setText("Checking what has been produced…");
    m_listing.start(
        [known = m_workbench.state()](const Monitor& monitor) {
            const DeliveryState state = deliveryStateOf(known.snapshot->folder().path, &known, monitor);
            const QList<RecalledItem> items = pendingClawback(state);
            const QList<ProductionHold> holds = holdsOn(state, replacementsFor(items), monitor);
            return std::tuple(items, !holds.isEmpty(),
                              holds.isEmpty() ? producedRepeaters(state, monitor.stop) : holds);
        },
        [this](const auto& found) {
            const auto& [items, isHeld, holds] = found;
            m_items = items;
            QList<QStringList> rows;
            for (const RecalledItem& item : std::as_const(m_items))
                rows << QStringList{item.sent.bates.text(), item.sent.id, QString::number(item.sent.production),
                                    item.reason, formName(item.replacement.form)};
            m_table->setRows(rows);
            const bool appears = m_form->isHidden() && !rows.isEmpty();
            m_form->setVisible(!rows.isEmpty());
            if (appears && isVisible())
                m_folder->setFocus();
            m_summary->setText(
                rows.isEmpty() ? "Nothing is to be clawed back. If a document that has been produced is coded "
                                 "privileged, it comes here, and every workspace says so."
                               : "The other side has these. A clawback is a notice list, their replacements under the "
                                 "same Bates numbers, and a supplemental privilege log.");
            m_holds->display(holds);
            m_aboutHolds->setText(holds.isEmpty() ? ""
                                  : isHeld        ? "These replacements are held, and must be dealt with first."
                                                  : "These went out too, and share words with privileged documents.");
        });
}

void ClawbackPage::write()
{
    if (m_writing.isRunning())
        return;
    m_outcome->inform({});
    m_writing.start(
        [known = m_workbench.state(), folder = typedPath(m_folder->text()),
         reviewer = m_workbench.reviewer()](const Monitor& monitor) {
            return clawBack(known.snapshot->folder().path, folder, reviewer, &known, monitor);
        },
        [this](const ProductionResult& result) {
            m_folder->clear();
            m_outcome->inform(
                (QStringList{describe(result.record),
                             "It is in " + QDir::toNativeSeparators(result.record.folder) + ", ready to be served."} +
                 result.notices)
                    .join('\n'));
            refresh();
        });
}

ClawbackAlert::ClawbackAlert(Workbench& workbench) : m_workbench(workbench)
{
    setRole(this, "alarm");
    setLayout(padded(row({{m_text, 1}, button("See the clawback", [this] { Q_EMIT pageWanted(); }, "link")}), 10, 4));
    hide();
    connect(&workbench, &Workbench::documentsChanged, this, &ClawbackAlert::refresh);
    connect(&workbench, &Workbench::listsChanged, this, &ClawbackAlert::refresh);
    connect(&workbench, &Workbench::codingChanged, this, [this] {
        if (m_workbench.isBlind() || m_workbench.state().coding.revision(privilegeField) != m_revision)
            refresh();
    });
    connect(&m_looking, &Job::failed, this, [this](const QString& cause) {
        m_text->setText("What has been produced could not be checked for privilege. " + cause);
        show();
    });
}

void ClawbackAlert::refresh()
{
    const MatterState& state = m_workbench.state();
    m_revision = -1;
    if (!state.snapshot || m_workbench.isBlind()) {
        m_looking.cancel();
        return hide();
    }
    m_revision = state.coding.revision(privilegeField);
    m_looking.start([state](const Monitor&) { return clawbackAlert(state); },
                    [this](const QString& alert) {
                        m_text->setText(alert);
                        setVisible(!alert.isEmpty());
                    });
}

} // namespace winnow::ui
