#pragma once

#include "engine/formats/reading.h"

namespace winnow {

/// If the content is an RFC 5322 message, appends it and its attachments to `family` and returns true.
bool readEmail(const Content& content, int parent, QList<Item>& family);

} // namespace winnow
