#pragma once

#include "engine/store/database.h"

namespace winnow {

enum class QueueOrder : std::uint8_t { Best, Uncertain, Random, Date };

/// By QueueOrder: what the record and the command line call each.
inline const QStringList queueOrderNames{"best", "uncertain", "random", "date"};

/// Two of the queues that every matter starts with.
inline const QString mainQueue = QStringLiteral("prioritized");
inline const QString noTextQueue = QStringLiteral("no-text");

/// Documents that reviewers are served, a family at a time, until a field is coded.
struct ReviewQueue {
    QString id; ///< What decisions record. No other queue ever has it.
    QString name;
    QString query; ///< Its population is the hits with their families; every document if it is empty.
    QString field; ///< A document is done once this is not blank.
    QString model; ///< What its scores are for: a field, or "field:choice".
    QueueOrder order = QueueOrder::Best;

    bool operator==(const ReviewQueue&) const = default;
};

/// In the order that they were made.
QList<ReviewQueue> reviewQueues(const Database& work);

/// Adds the queue or, if it has an id, changes that one. Returns its id. Throws InputError if the name is blank or
/// taken.
QString storeQueue(Database& work, const ReviewQueue& queue);

/// Its decisions stay. Throws InputError for a queue that every matter needs.
void removeQueue(Database& work, const QString& id);

} // namespace winnow
