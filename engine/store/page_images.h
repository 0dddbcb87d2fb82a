#pragma once

#include "engine/store/database.h"
#include "engine/store/document.h"

/// The images of its pages that a load file gave a document, besides its original. Each is a file as it came, and may
/// hold several pages. A document's only image is its original instead, if it has no other.
namespace winnow {

/// Replaces any that the document had.
void storePageImages(Database& collection, DocumentNumber document, const QByteArrayList& images);

/// In order; none for most documents.
QByteArrayList pageImagesOf(const Database& collection, DocumentNumber document);

bool hasPageImages(const Database& collection, DocumentNumber document);

} // namespace winnow
