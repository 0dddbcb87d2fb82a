#pragma once

#include "engine/store/collection.h"
#include "engine/text/progress.h"

namespace winnow {

/// What purging an import does to the documents that it brought.
struct PurgeEffect {
    std::vector<DocumentNumber> removed;
    int kept = 0; ///< Those that stay, because another import brought them too.
};

QString describe(const PurgeEffect& effect);

/// What purgeImport() would do. Throws InputError if there is no such import, or it has been purged.
PurgeEffect effectOfPurge(const Collection& collection, int import);

/// Takes out an import with all that only it brought, in one transaction, and leaves its documents' numbers unused.
/// The caller holds the write lock, and goes on to finishPurges().
PurgeEffect purgeImport(Collection& collection, int import, const QString& reviewer, const QString& reason);

/// Tells the work product which documents are gone, with an audit entry for each purge that it lacks.
void notePurges(const Collection& collection, Database& work);

bool hasUnfinishedPurge(const Collection& collection);

/// For each purge that is not yet finished: tells the work product which documents are gone, with an audit entry;
/// rewrites the collection's files so that none of their bytes is left; and calls `eraseDerived`. It may be run again
/// after any interruption.
void finishPurges(Collection& collection, Database& work, const std::function<void()>& eraseDerived,
                  const Monitor& monitor);

} // namespace winnow
