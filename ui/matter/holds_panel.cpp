#include "ui/matter/holds_panel.h"

#include "engine/workbench/producing.h"
#include "ui/widgets/dialogs.h"

#include <QPlainTextEdit>

namespace winnow::ui {
namespace {

/// The holds may be newer than the window's documents, so the set is made for whatever state it is asked of.
Finder finderOfAll(const std::vector<DocumentNumber>& documents)
{
    return [documents](const MatterState& state, Order order, const std::stop_token& stop) {
        std::vector<DocumentNumber> known = documents;
        std::erase_if(known, [&](DocumentNumber one) { return one >= state.snapshot->size(); });
        return inOrder(state, setOf(known, state.snapshot->size()), nullptr, order, stop);
    };
}

} // namespace

HoldsPanel::HoldsPanel(Workbench& workbench, const QString& name)
    : m_workbench(workbench), m_table(new TextTable(name, {"Document", "Why it is held", "#"}, 1)),
      m_clearHidden(button("Clear all hidden content…", [this] { askToClearHidden(); }))
{
    m_table->setActionColumn(2);
    setLayout(
        column({{m_table, 1}, row({{m_remedy, 1}, m_clearHidden, button("&Open them all", [this] { openAll(); })})}));
    setFocusProxy(m_table);
    connect(m_table, &TextTable::rowOpened, this, [this](int row) { open(m_holds[row]); });
    connect(m_table, &TextTable::rowActedOn, this, &HoldsPanel::askToClear);
    connect(m_table->selectionModel(), &QItemSelectionModel::currentRowChanged, this, [this](const QModelIndex& at) {
        if (const ProductionHold hold = m_holds.value(at.row()); at.isValid())
            m_remedy->setText(remedyFor(hold.kind) + " Enter opens it" +
                              (hold.isClearable() ? "; Space clears it." : "."));
    });
    hide();
}

void HoldsPanel::display(const QList<ProductionHold>& holds)
{
    const int row = std::max(m_table->currentIndex().row(), 0);
    m_holds = holds;
    // What needs the lead's own eye comes first: the undecided can be thousands.
    std::ranges::stable_sort(m_holds, {}, [](const ProductionHold& hold) { return hold.kind == HoldKind::Undecided; });
    QList<QStringList> rows;
    for (const ProductionHold& hold : std::as_const(m_holds))
        rows << QStringList{hold.id, hold.reason, hold.isClearable() ? "Clear…" : ""};
    m_table->setRows(rows);
    m_table->setCurrentIndex({});
    m_table->setCurrentIndex(m_table->model()->index(std::min(row, int(rows.size()) - 1), 0));
    m_clearHidden->setVisible(std::ranges::count(m_holds, HoldKind::Hidden, &ProductionHold::kind) > 1);
    setVisible(!m_holds.isEmpty());
}

void HoldsPanel::openAll()
{
    std::vector<DocumentNumber> documents;
    std::ranges::transform(m_holds, std::back_inserter(documents), &ProductionHold::document);
    const bool isOneReason =
        std::ranges::count(m_holds, m_holds.value(0).reason, &ProductionHold::reason) == m_holds.size();
    Q_EMIT documentsWanted(finderOfAll(documents),
                           "Held from delivery. " +
                               (isOneReason ? m_holds.value(0).reason : "The Matter workspace says why for each."));
}

void HoldsPanel::open(const ProductionHold& hold)
{
    Q_EMIT documentsWanted(finderOfAll({hold.document, hold.source.value_or(hold.document)}),
                           QString("%1 is held. %2").arg(hold.id, hold.reason));
}

void HoldsPanel::askToClear(int row)
{
    const ProductionHold hold = m_holds[row];
    if (!hold.isClearable())
        return open(hold);
    QBoxLayout* form = column({label(hold.reason)});
    if (!hold.words.isEmpty()) {
        auto* words = new QPlainTextEdit(hold.words);
        words->setAccessibleName("The words in question");
        words->setReadOnly(true);
        words->setTabChangesFocus(true);
        form->addWidget(words, 1);
    }
    QLineEdit* reason = lineEdit("Reason", "Why it may go (optional)");
    form->addWidget(label("Clear it only if it holds nothing privileged. Your name is recorded with it.", "muted"));
    form->addWidget(reason);
    openForm(this, "Clear " + hold.id, form, "Clear it to go", [=, this] {
        clear({hold}, reason->text());
    })->setMinimumWidth(620);
    reason->setFocus();
}

void HoldsPanel::askToClearHidden()
{
    QList<ProductionHold> hidden = m_holds;
    hidden.removeIf([](const ProductionHold& hold) { return hold.kind != HoldKind::Hidden; });
    QLineEdit* reason = lineEdit("Reason", "Why they may go (optional)");
    openForm(this, "Clear hidden content",
             column({label(QString("The other side will be able to read the comments, tracked changes and hidden parts "
                                   "of %1.")
                               .arg(counted(hidden.size(), "document"))),
                     reason}),
             "Clear them to go", [=, this] { clear(hidden, reason->text()); });
}

void HoldsPanel::clear(const QList<ProductionHold>& holds, const QString& reason)
{
    m_workbench.change([&](Database& work) { clearHolds(work, holds, reason, m_workbench.reviewer()); });
    const Clearances clearances = standingClearances(m_workbench.matter().work().database());
    QList<ProductionHold> left = m_holds;
    left.removeIf([&](const ProductionHold& hold) { return isCleared(clearances, hold); });
    display(left);
    Q_EMIT changed();
}

} // namespace winnow::ui
