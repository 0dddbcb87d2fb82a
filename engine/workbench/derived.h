#pragma once

#include "engine/index/index.h"
#include "engine/intake/retry.h"
#include "engine/store/purge.h"
#include "engine/workbench/matter.h"

namespace winnow {

/// The matter's index, covering every document; `folder` is given the revision that it is of. Whatever is behind,
/// missing or stale in derived/ is built first. While an import is running, it covers what that has indexed so far.
std::shared_ptr<const Index> openIndex(MatterFolder& folder, const Monitor& monitor);

/// Whether an index of `size` documents, from openIndex(), is worth opening again. While an import is running, that
/// is only each time the documents have doubled.
bool isBehind(const MatterFolder& folder, int size, const Collection& collection);

/// Imports into the matter at `path`, indexing as it goes; unless it is cancelled, the matter is then ready to search
/// and rank. If there is no matter, one is created with `settings` once the request has proved sound.
ImportResult importInto(const QString& path, const MatterSettings& settings, const ImportRequest& request,
                        const Monitor& monitor);

/// Retries exceptions, and brings the index up to date.
RetryResult retryIn(const QString& path, RetryRequest request, const Monitor& monitor);

/// Purges an import from the collection and from all that is derived. If it is cut short, whatever next opens the
/// index finishes it.
PurgeEffect purgeFrom(const QString& path, int import, const QString& reviewer, const QString& reason,
                      const Monitor& monitor);

} // namespace winnow
