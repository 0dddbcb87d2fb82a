#pragma once

#include "engine/workbench/state.h"

namespace winnow {

/// The searches produced: and produced_as:.
QList<SearchField> producedFields(const std::shared_ptr<const MatterState>& state);

} // namespace winnow
