#include "ui/progress/queues_page.h"

#include "engine/workbench/queues.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/query_edit.h"

#include <QComboBox>
#include <QFormLayout>

namespace winnow::ui {
namespace {

QStringList rowOf(const MatterState& state, const ReviewQueue& queue, const std::stop_token& stop)
{
    QString left;
    try {
        left = grouped(pendingIn(state, queue, stop).count(true));
    } catch (const InputError&) {
        left = "Cannot be run";
    }
    return {queue.name, queue.query.isEmpty() ? "Every document" : queue.query, state.field(queue.field).label,
            describeOrder(state, queue), left};
}

} // namespace

QueuesPage::QueuesPage(Workbench& workbench) : LeadPage(workbench)
{
    const auto withChosen = [this](const std::function<void(const ReviewQueue&)>& act) {
        return [this, act] {
            if (const int row = m_table->currentIndex().row(); row >= 0 && row < m_listed.size())
                act(ReviewQueue(m_listed[row]));
        };
    };
    const auto remove = [this](const ReviewQueue& queue) {
        openForm(this, "Remove the queue",
                 column({label(QString("Remove “%1”? The decisions made in it stay.").arg(queue.name))}), "Remove",
                 [=, this] { m_workbench.change([&](Database& work) { removeQueue(work, queue.id); }); });
    };
    const auto add = [this] { edit({.field = responsiveField, .model = responsiveField}); };
    const auto change = withChosen([this](const ReviewQueue& queue) { edit(queue); });
    action(this, "New queue", {Qt::Key_N}, add);
    action(this, "Change the queue", {Qt::Key_E}, change);
    action(this, "Remove the queue", {Qt::Key_Delete}, withChosen(remove));
    setLayout(column({card(padded(column({row({title("Queues"), Stretch(), button("Remove…", withChosen(remove)),
                                               button("Edit…", change), button("New queue…", add, "primary")}),
                                          label("A queue serves whole families until a field is coded, and trains the "
                                                "model that orders it. Enter opens it in Review.",
                                                "muted"),
                                          m_notice,
                                          {m_table, 1}}),
                                  16, 14))}));
    setFocusProxy(m_table);
    connect(m_table, &TextTable::rowOpened, this, [this](int row) { workQueue(m_listed[row].id); });
}

void QueuesPage::refresh()
{
    m_job.start(
        [state = m_workbench.state()](const Monitor& monitor) {
            QList<QStringList> rows;
            for (const ReviewQueue& queue : state.queues)
                rows << rowOf(state, queue, monitor.stop);
            return std::pair(state.queues, rows);
        },
        [this](const auto& listed) {
            m_listed = listed.first;
            m_table->setRows(listed.second);
            if (!m_table->currentIndex().isValid())
                m_table->selectRow(0);
        });
}

void QueuesPage::edit(const ReviewQueue& queue)
{
    const MatterState& state = m_workbench.state();
    QLineEdit* name = lineEdit("Queue name");
    name->setText(queue.name);
    auto* query = new QueryEdit("Population", "Every document", "Its hits are served with their families.",
                                [this] { return m_workbench.fieldsForTyping(); });
    query->setText(queue.query);
    auto* searches = new QComboBox;
    searches->setAccessibleName("Saved search");
    searches->addItem("Saved search…");
    for (const SavedSearch& search : state.searches)
        searches->addItem(search.name, search.query);
    searches->setMaximumWidth(170);
    searches->setEnabled(!state.searches.isEmpty());
    query->addBeside(searches);
    connect(searches, &QComboBox::activated, query, [=] { query->setText(searches->currentData().toString()); });

    auto* field = new QComboBox;
    field->setAccessibleName("Done once coded for");
    for (const CodingField& one : state.fields)
        if (!one.retired || one.name == queue.field)
            field->addItem(one.label, one.name);
    field->setCurrentIndex(field->findData(queue.field));
    field->setEnabled(queue.id.isEmpty());
    QComboBox* model = modelChooser(queue.model);
    connect(field, &QComboBox::activated, model, [=] {
        model->setCurrentIndex(std::max(0, model->findData(field->currentData(), Qt::UserRole, Qt::MatchStartsWith)));
    });
    auto* order = new QComboBox;
    order->setAccessibleName("Order");
    order->addItems({"Best first", "Most uncertain first", "Random", "Oldest first"});
    order->setCurrentIndex(int(queue.order));

    auto* form = new QFormLayout;
    form->addRow("Name", name);
    form->addRow("Documents", query);
    form->addRow("Done once coded for", field);
    form->addRow("Model", model);
    form->addRow("Order", order);
    openForm(this, queue.id.isEmpty() ? "New queue" : "Edit the queue", form, "Save", [=, this] {
        const ReviewQueue changed{queue.id,
                                  name->text(),
                                  query->text(),
                                  field->currentData().toString(),
                                  model->currentData().toString(),
                                  QueueOrder(order->currentIndex())};
        checkQueue(m_workbench.state(), changed);
        m_workbench.change([&](Database& work) { storeQueue(work, changed); });
    })->setMinimumWidth(700);
    name->setFocus();
}

} // namespace winnow::ui
