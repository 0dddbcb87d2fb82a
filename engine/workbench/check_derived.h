#pragma once

#include "engine/text/progress.h"
#include "engine/workbench/matter.h"

namespace winnow {

/// Holds derived/ against its seals, and the index against every word of every document. What fails is built again.
/// Returns a sentence on what was found; throws Error if even a new index does not agree.
QString checkDerived(const MatterFolder& folder, const Monitor& monitor);

} // namespace winnow
