#pragma once

#include "engine/intake/reader_protocol.h"

#include <filesystem>

namespace winnow {

/// Visits a mailbox or archive that stands by itself, and then each thing in it, opening the containers among them.
/// Visits nothing if it is no container. The file at `path` is read in place of the content's bytes, if there is one.
void unpackContainer(const std::filesystem::path& path, const Content& content,
                     const std::function<void(const UnpackedEntry&)>& visit);

/// If the content is a mailbox or archive, appends it to `family` with its entries as attachments, and returns true.
bool readAttachedContainer(const Content& content, int parent, QList<Item>& family);

} // namespace winnow
