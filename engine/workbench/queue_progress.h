#pragma once

#include "engine/review/stopping.h"
#include "engine/workbench/state.h"

namespace winnow {

/// How a queue's review stands.
struct QueueProgress {
    static constexpr int recentCount = 100;

    ReviewQueue queue;
    QString word; ///< What a positive document is.
    DocumentSet population;
    DocumentSet pending;
    DocumentSet positive;
    /// Only the documents that this queue served. Those found by searching, imported or coded in bulk say nothing
    /// about what the ranking has left.
    Finds finds;
    double perHour = 0; ///< For one reviewer, without breaks; 0 until there is enough to tell.
    std::shared_ptr<const Ranking> ranking;

    int left() const { return int(pending.count(true)); }
    /// The uncoded documents whose shown score is at least this.
    DocumentSet pendingFrom(int cutOff) const;
};

QueueProgress progressOf(const MatterState& state, const ReviewQueue& queue, const std::stop_token& stop = {});

/// A figure, and what it means.
struct ProgressFact {
    QString name;
    QString value;
    QString meaning;
};

/// Done, found, recent rate, pace and work left.
QList<ProgressFact> factsOf(const QueueProgress& progress);
/// The knee and the hypergeometric test for a target recall. None unless the queue serves the best first.
QList<ProgressFact> indicatorsOf(const QueueProgress& progress, double target);
/// What lies above and below a cut-off, in a sentence or two.
QString describeCutOff(const QueueProgress& progress, int cutOff);

/// "about 3.5 hours at the pace so far", or at a usual pace if `perHour` is 0.
QString timeToReview(int documents, double perHour);
/// "12.5%", with more decimals for a small share.
QString percentOf(double share);

} // namespace winnow
