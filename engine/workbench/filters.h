#pragma once

#include "engine/workbench/state.h"

namespace winnow {

/// Every name that can stand before a colon in a search of this matter. Queries parsed with them keep the state alive.
QList<SearchField> searchFields(const MatterState& state);

} // namespace winnow
