#pragma once

#include "engine/workbench/state.h"

namespace winnow {

class TeamDesk;

/// A queue's order from one round of training, which is worked out in the background.
struct QueueRound {
    ReviewQueue queue;
    qsizetype saved = 0; ///< How many of the reviewer's saves it takes in.
    std::vector<DocumentNumber> order;
    DocumentSet pending;    ///< The documents of the order.
    bool isOrdered = false; ///< False while it needs a ranking and has none.
    int withoutText = 0;    ///< The uncoded documents that no ranking can find.
    QString error;          ///< Why its search cannot be run.

    /// This round, with the order that the state gives.
    QueueRound ordered(const MatterState& state, const std::stop_token& stop) const;
};

/// One reviewer's way through a queue. It allows for what they have saved or skipped since the last round.
class Serving {
public:
    explicit Serving(const ReviewQueue& queue) : m_round{queue} {}

    const ReviewQueue& queue() const { return m_round.queue; }
    /// Whether a round has been taken for this queue.
    bool isReady() const { return m_isReady; }
    bool isOrdered() const { return m_round.isOrdered; }
    int withoutText() const { return m_round.withoutText; }
    const QString& error() const { return m_round.error; }

    /// What is served after `current`: the rest of its family, then the others in order, and last those skipped.
    /// It stops at `most`, and takes time in proportion to that, however large the queue. With `team`, it is only what
    /// that has leased.
    std::vector<DocumentNumber> after(const MatterState& state, std::optional<DocumentNumber> current,
                                      size_t most = SIZE_MAX, TeamDesk* team = nullptr) const;
    /// The documents that are still to be served, without `current`.
    DocumentSet pending(const MatterState& state, std::optional<DocumentNumber> current = {}) const;

    void use(const ReviewQueue& queue);
    void skip(DocumentNumber document);
    void noteSaved(const QList<Decision>& decisions);
    QueueRound nextRound() const { return {queue(), m_saved.size()}; }
    void take(QueueRound round);

private:
    QueueRound m_round;
    bool m_isReady = false;
    QList<DocumentNumber> m_saved;                   ///< Since the coding that the round was made from.
    QHash<QString, QList<DocumentNumber>> m_skipped; ///< By queue.
};

} // namespace winnow
