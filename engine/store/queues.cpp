#include "engine/store/queues.h"

#include "engine/text/error.h"

#include <QUuid>

namespace winnow {

QList<ReviewQueue> reviewQueues(const Database& work)
{
    QList<ReviewQueue> queues;
    Statement row = work.run("SELECT id, name, query, field, model, ordering FROM queues WHERE removed = 0 "
                             "ORDER BY position");
    while (row.next())
        queues.push_back({row.text(0), row.text(1), row.text(2), row.text(3), row.text(4),
                          QueueOrder(queueOrderNames.indexOf(row.text(5)))});
    return queues;
}

QString storeQueue(Database& work, const ReviewQueue& queue)
{
    const QString name = queue.name.simplified();
    if (name.isEmpty())
        throw InputError("A queue needs a name.");
    Transaction transaction(work);
    for (const ReviewQueue& other : reviewQueues(work))
        if (other.id != queue.id && other.name.compare(name, Qt::CaseInsensitive) == 0)
            throw InputError(QString("There is already a queue named “%1”.").arg(other.name));
    const QString id = queue.id.isEmpty() ? QUuid::createUuid().toString(QUuid::WithoutBraces) : queue.id;
    work.run(R"(
        INSERT INTO queues VALUES (?, ?, ?, ?, ?, ?, (SELECT count(*) + 1 FROM queues), 0)
        ON CONFLICT (id) DO UPDATE
        SET name = excluded.name, query = excluded.query, model = excluded.model, ordering = excluded.ordering)",
             id, name, queue.query.trimmed(), queue.field, queue.model, queueOrderNames[int(queue.order)]);
    transaction.commit();
    return id;
}

void removeQueue(Database& work, const QString& id)
{
    if (id == mainQueue || id == noTextQueue)
        throw InputError("Every matter needs this queue, so it cannot be removed.");
    work.run("UPDATE queues SET removed = 1 WHERE id = ?", id);
}

} // namespace winnow
