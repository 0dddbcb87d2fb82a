#pragma once

#include "engine/store/database.h"

namespace winnow {

/// The firm's attorneys, past matters and practice areas. It holds no text from a matter under review.
const Schema& directorySchema();

} // namespace winnow
