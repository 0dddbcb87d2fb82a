#pragma once

#include "engine/workbench/state.h"

namespace winnow {

/// `passage_notes:`, which finds words in the notes on passages.
SearchField passageNotesField(const std::shared_ptr<const MatterState>& state);

} // namespace winnow
