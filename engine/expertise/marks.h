#pragma once

#include "engine/expertise/directory.h"
#include "engine/expertise/records.h"

namespace winnow {

/// Compares the rows that are about to be written with the directory, for who has departed and what is confidential. A
/// correction that a row newly contradicts, on the careful side, is taken back. Returns a sentence about those, and
/// about each mark that the rows put in doubt.
QStringList reconcileMarks(const Database& directory, EntryKind kind, const QList<FirmRecord>& records);

} // namespace winnow
