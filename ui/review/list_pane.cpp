#include "ui/review/list_pane.h"

#include "ui/widgets/theme.h"

namespace winnow::ui {

ListPane::ListPane(const Workbench& workbench) : m_workbench(workbench), m_list(new DocumentList(workbench))
{
    setRole(this, "card");
    m_name->setAccessibleName("List");
    m_note->setFont(scaledFont(0.92));
    m_order->setAccessibleName("Sort by");
    m_order->addItems({"Best match", "Likely responsive", "Likely privileged", "Newest first", "Oldest first",
                       "Subject", "Sender", "As imported"});
    m_order->setFocusPolicy(Qt::NoFocus);
    auto* top = padded(column({row({m_name, Stretch(), m_order}), m_note, m_error}, 2), 12, 0);
    setLayout(padded(column({top, {m_list, 1}}, 6), 0, 8));
    setFocusProxy(m_list);

    connect(m_list, &DocumentList::chosen, this, &ListPane::chosen);
    connect(&m_list->documents(), &DocumentModel::failed, this, &ListPane::failed);
    connect(m_order, &QComboBox::currentIndexChanged, this, &ListPane::reordering);
    connect(m_order, &QComboBox::currentIndexChanged, this, &ListPane::refresh);
    connect(&m_searching, &Job::failed, this, [this](const QString& message) {
        setList({}, "Not searched", {});
        m_error->warn(message);
        Q_EMIT found();
    });
}

void ListPane::setList(Results results, const QString& name, const QString& note)
{
    m_name->setText(name);
    m_note->setText(note);
    m_note->setHidden(note.isEmpty());
    m_error->inform({});
    m_order->setHidden(isQueue());
    m_list->showPrivilegeScores(!isQueue() && Order(m_order->currentIndex()) == Order::Privileged);
    m_list->documents().setResults(std::move(results));
}

void ListPane::showQueue(std::optional<DocumentNumber> current)
{
    m_finder = nullptr;
    m_searching.cancel();
    const MatterState& state = m_workbench.state();
    Results results{m_workbench.queueAfter(current)};
    const qint64 left =
        std::ssize(results.documents) + (current && state.coding.choice(*current, responsiveField).isEmpty());
    if (current)
        results.documents.insert(results.documents.begin(), *current);

    QString note = grouped(left) + " to review, likeliest to be responsive first.";
    if (!state.ranking)
        note = "Opening…";
    else if (state.snapshot->size() == 0)
        note = "There are no documents yet. Import some under Matter.";
    else if (left == 0)
        note = "Every document is coded for responsiveness. Search privilege:none for those with no privilege call.";
    else if (state.ranking->scores.empty())
        note = grouped(left) + " to review, not ranked yet. Search for a responsive document and code it to start.";
    setList(std::move(results), "Prioritized queue", note);
    m_list->markCurrent(current);
}

void ListPane::showFound(Finder finder, const QString& about)
{
    m_finder = std::move(finder);
    m_about = about;
    refresh();
}

void ListPane::refresh()
{
    if (isQueue() || !m_workbench.state().snapshot)
        return;
    setList({}, "Searching…", "Esc cancels.");
    m_searching.start([finder = m_finder, state = m_workbench.state(), order = Order(m_order->currentIndex())](
                          const Monitor& monitor) { return finder(state, order, monitor.stop); },
                      [this](Results results) {
                          const qint64 count = std::ssize(results.documents);
                          QStringList notes{m_about};
                          if (results.withFamilies > count)
                              notes << grouped(results.withFamilies) + " with their families.";
                          if (const auto ranking = m_workbench.state().ranking;
                              count > 0 && Order(m_order->currentIndex()) == Order::Privileged)
                              notes << "Scores are for privilege.";
                          else if (count > 0 && ranking && !ranking->scores.empty())
                              notes << "Scores are for responsiveness.";
                          notes << (count == 0 ? "Nothing matches. Change the search, or press Esc for the queue."
                                               : "Esc returns to the queue.");
                          setList(std::move(results), counted(count, "document"), notes.join(' ').trimmed());
                          Q_EMIT found();
                      });
}

void ListPane::chooseOrder()
{
    if (!isQueue())
        m_order->showPopup();
}

std::optional<DocumentNumber> ListPane::neighbour(int step) const
{
    const std::vector<DocumentNumber>& documents = m_list->documents().results().documents;
    const int row = m_list->currentIndex().isValid() ? m_list->currentIndex().row() + step : std::min(step, 0);
    return row >= 0 && row < std::ssize(documents) ? std::optional(documents[size_t(row)]) : std::nullopt;
}

} // namespace winnow::ui
