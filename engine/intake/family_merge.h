#pragma once

#include "engine/store/collection_writer.h"

namespace winnow {

/// Takes into a stored document, and into its attachments, whatever a new reading of its file has got out that the
/// first did not. A document without exceptions is left as it is. Returns how many attachments were added.
int mergeFamily(CollectionWriter& writer, const Collection& collection, DocumentNumber top, const QList<Item>& family);

} // namespace winnow
