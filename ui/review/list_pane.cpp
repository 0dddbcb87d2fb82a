#include "ui/review/list_pane.h"

#include "engine/workbench/queues.h"
#include "engine/workbench/rankings.h"
#include "engine/workbench/team_desk.h"
#include "ui/widgets/theme.h"

#include <QMenu>

namespace winnow::ui {

ListPane::ListPane(const Workbench& workbench)
    : m_workbench(workbench), m_list(new DocumentList(workbench)), m_reasons(new ScoreReasons(workbench))
{
    setRole(this, "card");
    m_name->setAccessibleName("List");
    m_note->setFont(scaledFont(0.92));
    m_order->setAccessibleName("Sort by");
    m_order->addItems({"Best match", "Likely responsive", "Likely privileged", "Newest first", "Oldest first",
                       "Subject", "Sender", "As imported"});
    m_order->setFocusPolicy(Qt::NoFocus);
    m_queues->setFocusPolicy(Qt::NoFocus);
    m_queues->setFont(scaledFont(0.92));
    auto* top = padded(column({row({m_name, Stretch(), m_order, m_queues}), m_note, m_error}, 2), 12, 0);
    setLayout(padded(column({top, {m_list, 1}, m_reasons}, 6), 0, 8));
    setFocusProxy(m_list);
    action(this, "Choose a queue", {Qt::Key_Q}, [this] { chooseQueue(); });
    action(this, "Show or hide the words behind the score", {Qt::Key_W}, [this] { m_reasons->toggle(); });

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
    m_name->setText(m_name->fontMetrics().elidedText(name, Qt::ElideRight, std::max(width() / 2, 170)));
    m_note->setText(note);
    m_note->setHidden(note.isEmpty());
    m_error->inform({});
    m_order->setHidden(isQueue());
    m_queues->setVisible(isQueue());
    m_list->showRanking(isQueue() ? m_workbench.queue().model : responsiveField);
    m_list->showPrivilegeScores(!isQueue() && Order(m_order->currentIndex()) == Order::Privileged);
    m_list->documents().setResults(std::move(results));
}

void ListPane::showQueue(std::optional<DocumentNumber> current)
{
    m_finder = nullptr;
    m_searching.cancel();
    const MatterState& state = m_workbench.state();
    const Serving& serving = m_workbench.serving();
    constexpr size_t mostListed = 2000; // The list is made again at each save and each ranking.
    Results results{serving.after(state, current, mostListed, m_workbench.team())};
    const qint64 others = serving.pending(state, current).count(true);
    QString note = queueNote(others + (current && !isDone(state, serving.queue(), *current)));
    if (m_workbench.team() && others > 0)
        note += ' ' + m_workbench.team()->describeLeases(!results.documents.empty());
    else if (others > std::ssize(results.documents))
        note += QString(" The next %1 are listed.").arg(grouped(std::ssize(results.documents)));
    if (current)
        results.documents.insert(results.documents.begin(), *current);
    setList(std::move(results), serving.queue().name, serving.error().isEmpty() ? note : QString());
    m_error->warn(serving.error());
    markCurrent(current);
}

void ListPane::markCurrent(std::optional<DocumentNumber> document)
{
    m_list->markCurrent(document);
    m_reasons->display(document, isQueue() ? m_workbench.queue().model : responsiveField);
}

QString ListPane::queueNote(qint64 left) const
{
    const MatterState& state = m_workbench.state();
    const ReviewQueue& queue = m_workbench.queue();
    if (!m_workbench.serving().isReady())
        return "Opening…";
    if (state.snapshot->count() == 0)
        return "There are no documents yet. Import some under Matter.";
    if (m_workbench.isBlind())
        return left == 0 ? "The sample is coded. Close the attempt under Progress to see its result."
                         : grouped(left) + " to review, blind: scores and earlier coding are hidden.";
    const QString note = left == 0 ? QString("Nothing here lacks a call on %1. Q lists the other queues.")
                                         .arg(state.field(queue.field).label.toLower())
                         : m_workbench.serving().isOrdered()
                             ? grouped(left) + " to review, " + describeOrder(state, queue) + '.'
                             : grouped(left) + " to review, not ranked yet. Search for one that is " +
                                   wordFor(state, queue.model) + " and code it to start.";
    const int wordless = m_workbench.serving().withoutText();
    return queue.id != mainQueue || wordless == 0 ? note
                                                  : note + QString(" %1 with no text: see Q.").arg(grouped(wordless));
}

void ListPane::chooseQueue()
{
    auto* menu = new QMenu(this);
    menu->setAccessibleName("Queues");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (const ReviewQueue& queue : queuesOf(m_workbench.state())) {
        const bool isInUse = queue.id == m_workbench.queue().id;
        if (queue.id == noTextQueue && m_workbench.serving().withoutText() == 0 && !isInUse)
            continue;
        QAction* entry = menu->addAction(QString("&%1  ").arg(menu->actions().size() + 1) + withoutMnemonic(queue.name),
                                         this, [this, id = queue.id] { Q_EMIT queueChosen(id); });
        entry->setCheckable(true);
        entry->setChecked(isInUse);
        if (isInUse)
            menu->setActiveAction(entry);
    }
    menu->popup(m_name->mapToGlobal(m_name->rect().bottomLeft()));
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
                          if (const auto ranking = m_workbench.state().rankings.value(responsiveField);
                              count > 0 && Order(m_order->currentIndex()) == Order::Privileged)
                              notes << "Scores are for privilege.";
                          else if (count > 0 && ranking && !ranking->scores.empty())
                              notes << "Scores are for responsiveness.";
                          notes << (count > 0 ? "Esc returns to the queue."
                                    : results.check.isEmpty()
                                        ? "Nothing matches. Change the search, or press Esc for the queue."
                                        : "Nothing is left to check. Esc returns to the queue.");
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
