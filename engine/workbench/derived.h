#pragma once

#include "engine/index/index.h"
#include "engine/intake/import.h"
#include "engine/workbench/matter.h"

namespace winnow {

/// The matter's index, covering every document. Whatever is behind, missing or stale in derived/ is built first; if
/// another import is running, that is waited for.
std::shared_ptr<const Index> openIndex(const MatterFolder& folder, const Monitor& monitor);

/// Imports into the matter at `path`, indexing as it goes; unless it is cancelled, the matter is then ready to search
/// and rank. If there is no matter, one is created with `settings` once the request has proved sound.
ImportResult importInto(const QString& path, const MatterSettings& settings, const ImportRequest& request,
                        const Monitor& monitor);

} // namespace winnow
