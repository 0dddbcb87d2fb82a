#pragma once

#include "engine/text/table.h"

namespace winnow {

/// By its suffix: .json, .jsonl or .ndjson.
bool isJsonFile(const QString& path);

/// Reads objects as rows: an array of them, one to a line, or an array inside an object, under `listName` if there
/// are several. A list becomes a cell with semicolons, and an object its id or name. The objects under "children" are
/// rows too, with their parent's name under "group". Throws InputError.
Table readJsonTable(const QString& path, const QString& listName);

} // namespace winnow
