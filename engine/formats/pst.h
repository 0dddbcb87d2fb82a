#pragma once

#include "engine/formats/container.h"

#include <filesystem>

namespace winnow {

/// Visits every item of every folder, and those in no folder, as a MIME message. An item or folder that comes out
/// short has a problem that says so, and a file that cannot be opened gives one entry with no place.
///
/// `wanted`, if given, is asked before an item is touched, and may be asked about it twice.
void readPst(const std::filesystem::path& path, const EntryVisitor& visit,
             const std::function<bool(const QString& place)>& wanted = {});

} // namespace winnow
