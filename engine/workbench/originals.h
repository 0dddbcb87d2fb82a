#pragma once

#include "engine/intake/rendition.h"
#include "engine/store/document.h"

namespace winnow {

class Collection;

/// A document as it looks: a load file's images of its pages if it has any, and otherwise its original.
Rendition renditionOfDocument(const Collection& collection, const Document& document, int page, int width,
                              const std::stop_token& stop = {});

/// Writes a read-only copy of a document's original, for another program to open, to a new folder within `folder`.
/// Returns its path. Throws InputError unless both its name and its content show that opening it runs nothing.
QString copyToOpen(const Collection& collection, const Document& document, const QString& folder);

} // namespace winnow
