#pragma once

#include "engine/store/database.h"

namespace winnow {

/// What was imported. Only imports write to it.
const Schema& collectionSchema();

/// What the team decided. It is a file of its own so that an import never delays a decision.
const Schema& workSchema();

} // namespace winnow
