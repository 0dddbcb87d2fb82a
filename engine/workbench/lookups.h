#pragma once

#include "engine/store/schema.h"
#include "engine/workbench/snapshot.h"

#include <QSet>

namespace winnow {

/// A new connection to the work product, for the calling thread.
inline Database workOf(const Snapshot& snapshot)
{
    return {snapshot.folder().work(), workSchema()};
}

inline QHash<DocumentNumber, QString> idsByNumber(const Collection& collection)
{
    QHash<DocumentNumber, QString> ids;
    collection.values(Attribute::Id, [&](DocumentNumber one, const QString& id) { ids[one] = id; });
    return ids;
}

/// The documents that have an exception.
inline QSet<DocumentNumber> unreadIn(const Collection& collection)
{
    QSet<DocumentNumber> unread;
    collection.values(Attribute::Exception, [&](DocumentNumber one, const QString&) { unread << one; });
    return unread;
}

} // namespace winnow
