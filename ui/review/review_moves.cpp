#include "engine/workbench/quality.h"
#include "engine/workbench/queues.h"
#include "ui/review/review_page.h"
#include "ui/review/review_place.h"

namespace winnow::ui {

void ReviewPage::search(const QString& query)
{
    const auto find = [query](const MatterState& state, Order order, const std::stop_token& stop) {
        return findDocuments(state, query, order, stop);
    };
    if (!m_coding->save(CodingDesk::Rules::Enforced))
        return;
    showFound(query.isEmpty() ? Finder() : find, {});
    m_query->setText(m_searched = query);
}

void ReviewPage::showFound(const Finder& finder, const QString& about)
{
    if (!m_coding->save(CodingDesk::Rules::Enforced))
        return;
    m_query->setText(m_searched = {});
    m_wantedRow.reset();
    m_list->setFocus();
    m_wantedHit.reset();
    if (!finder)
        return openQueue();
    if (m_workbench.isBlind())
        m_workbench.useQueue(mainQueue);
    open(std::nullopt);
    m_list->showFound(finder, about);
}

void ReviewPage::workQueue(const QString& id)
{
    if (!m_coding->save(CodingDesk::Rules::Enforced))
        return;
    m_workbench.useQueue(id);
    search({});
}

void ReviewPage::openQueue()
{
    m_list->showQueue(std::nullopt);
    open(m_list->neighbour(0));
    read();
}

void ReviewPage::openFound()
{
    const std::vector<DocumentNumber>& listed = m_list->results().documents;
    if (const std::optional<size_t> row = std::exchange(m_wantedRow, {}))
        open(listed.empty() ? std::nullopt : std::optional(listed[*row < listed.size() ? *row : 0]));
    else
        open(m_current ? m_current : m_list->neighbour(0));
    read();
}

void ReviewPage::open(std::optional<DocumentNumber> document)
{
    const bool moves = document != m_current && m_coding->save(CodingDesk::Rules::Enforced);
    if (moves) {
        if (m_current)
            m_history << *m_current;
        m_future.clear();
        m_wantedTop.reset();
        m_current = document;
    }
    m_list->markCurrent(m_current);
    if (moves && m_ahead && m_ahead->document.number == document) {
        m_opening.cancel();
        display(std::exchange(m_ahead, {}));
        if (isStale(*m_reading))
            read();
    } else if (moves) {
        m_coding->display(nullptr); // No key may code a document that is not on screen yet.
        read();
        // Nor may the last one stay so long that a key which is meant for it lands on the next.
        QTimer::singleShot(std::chrono::milliseconds(150), this, [this, document] {
            if (m_current == document && m_reading && m_reading->document.number != document)
                display(nullptr);
        });
    }
}

void ReviewPage::next(bool isChecked)
{
    if (m_list->isQueue()) {
        if (!isDone(m_workbench.state(), m_workbench.queue(), *m_current))
            m_workbench.skip(*m_current);
        m_list->showQueue(m_current);
        open(m_list->neighbour(1));
        m_list->showQueue(m_current);
    } else if (isChecked) { // One correction can settle several documents, so the list is found again.
        const std::vector<DocumentNumber>& listed = m_list->results().documents;
        m_wantedRow = int(std::ranges::find(listed, *m_current) - listed.begin());
        m_coding->display(nullptr);
        m_list->refresh();
    } else if (const auto following = m_list->neighbour(1)) {
        open(following);
    } else {
        m_problems->inform("This is the last document in the list. Esc returns to the queue.");
    }
}

void ReviewPage::revisit(DocumentNumber document)
{
    open(document);
    m_wantedRow.reset();
    if (m_list->isQueue())
        m_list->showQueue(m_current);
    else if (!m_list->results().check.isEmpty())
        m_list->refresh();
}

void ReviewPage::retrace(QList<DocumentNumber>& from, QList<DocumentNumber>& onto)
{
    if (from.isEmpty() || !m_coding->save(CodingDesk::Rules::Enforced))
        return;
    const DocumentNumber document = from.takeLast();
    if (m_current)
        onto << *m_current;
    const std::pair trails(m_history, m_future);
    open(document);
    std::tie(m_history, m_future) = trails;
    if (m_list->isQueue())
        m_list->showQueue(m_current);
}

bool ReviewPage::saveChoices()
{
    keepPlace();
    return m_coding->save(CodingDesk::Rules::Waived);
}

void ReviewPage::keepPlace()
{
    if (m_hasReturned && !m_workbench.isBlind())
        storePlace(m_workbench.matter().folder(), m_workbench.reviewer(),
                   {m_workbench.queue().id, m_list->isQueue() ? QString() : m_searched, m_list->results().check,
                    m_list->order(), m_current, m_viewer->topOfView(), m_panes->saveState()});
}

void ReviewPage::returnToPlace()
{
    if (std::exchange(m_hasReturned, true) || !m_list->isQueue())
        return;
    const ReviewPlace place = storedPlace(m_workbench.matter().folder(), m_workbench.reviewer());
    m_panes->restoreState(place.panes);
    m_workbench.useQueue(place.queue);
    m_list->setOrder(place.order);
    if (!place.query.isEmpty())
        search(place.query);
    else if (!place.check.isEmpty())
        m_problems->attempt([&] {
            const QualityQueue queue = qualityQueue(m_workbench.state().fields, place.check);
            showFound(qualityFinder(queue), queue.name + '.');
        });
    if (m_workbench.team() && m_list->isQueue()) // Someone else may have it by now.
        return;
    if (const DocumentSet& present = m_workbench.state().snapshot->documents();
        place.document && *place.document < present.size() && present.testBit(*place.document)) {
        open(place.document);
        m_wantedTop = place.top;
    }
}

} // namespace winnow::ui
