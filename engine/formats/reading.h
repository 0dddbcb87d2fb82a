#pragma once

#include "engine/intake/content.h"

namespace winnow {

/// Reads content of any kind and appends it to `family`, followed by its attachments. Content that cannot be read
/// is appended too, with a problem that says why. This is what the reader process runs.
void readContent(const Content& found, int parent, QList<Item>& family);

} // namespace winnow
