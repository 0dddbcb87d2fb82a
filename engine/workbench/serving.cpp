#include "engine/workbench/serving.h"

#include "engine/workbench/queues.h"
#include "engine/workbench/seeding.h"
#include "engine/workbench/team_desk.h"

namespace winnow {

QueueRound QueueRound::ordered(const MatterState& state, const std::stop_token& stop) const
{
    QueueRound round = *this;
    try {
        round.order = queueOrder(state, queue, stop);
    } catch (const InputError& fault) {
        round.error = "This queue's search cannot be run. " + fault.message();
    }
    round.pending = setOf(round.order, state.snapshot->size());
    round.isOrdered = queue.order >= QueueOrder::Random || !state.rankings[queue.model]->scores.empty() ||
                      randomSeedOf(state, queue.model);
    for (const DocumentNumber document :
         membersOf(state.snapshot->documents() & ~state.snapshot->features().withWords()))
        round.withoutText += state.coding.choice(document, responsiveField).isEmpty() ? 1 : 0;
    return round;
}

DocumentSet Serving::pending(const MatterState& state, std::optional<DocumentNumber> current) const
{
    if (!m_isReady)
        return {};
    DocumentSet left = m_round.pending & state.snapshot->documents();
    for (const DocumentNumber document : m_saved)
        if (document < left.size() && isDone(state, queue(), document))
            left.clearBit(document);
    if (current)
        left.clearBit(*current);
    return left;
}

std::vector<DocumentNumber> Serving::after(const MatterState& state, std::optional<DocumentNumber> current, size_t most,
                                           TeamDesk* team) const
{
    if (!m_isReady)
        return {};
    DocumentSet left = pending(state, current);
    if (team) {
        const auto isOpen = [&](DocumentNumber one) { return left.testBit(one) && !isDone(state, queue(), one); };
        const std::vector<DocumentNumber> leased =
            team->leased({state.snapshot->families(), m_round.order, isOpen, current, m_skipped.value(queue().id)});
        left = setOf(leased, state.snapshot->size());
        most = std::min(most, leased.size());
    }
    std::vector<DocumentNumber> served;
    const auto place = [&](const auto& documents, size_t room) {
        for (auto document = documents.begin(); document != documents.end() && room > 0; ++document)
            if (left.testBit(*document)) {
                served.push_back(*document);
                left.clearBit(*document);
                --room;
            }
    };
    place(m_skipped.value(queue().id), SIZE_MAX);
    const auto skipped = std::ssize(served);
    if (current && !validationOf(state, queue()))
        place(state.snapshot->families().members(*current), most);
    place(m_round.order, most);
    std::ranges::rotate(served, served.begin() + skipped);
    served.resize(std::min(served.size(), most));
    return served;
}

void Serving::use(const ReviewQueue& queue)
{
    m_round = {.queue = queue, .withoutText = m_round.withoutText};
    m_isReady = false;
}

void Serving::skip(DocumentNumber document)
{
    QList<DocumentNumber>& skipped = m_skipped[queue().id];
    skipped.removeOne(document);
    skipped << document;
}

void Serving::noteSaved(const QList<Decision>& decisions)
{
    for (const Decision& decision : decisions)
        m_saved << decision.document;
}

void Serving::take(QueueRound round)
{
    m_saved.remove(0, round.saved);
    m_round = std::move(round);
    m_isReady = true;
}

} // namespace winnow
