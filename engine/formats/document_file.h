#pragma once

#include "engine/formats/extract.h"

namespace winnow {

/// Parses a PDF, an Office, OpenDocument or RTF file, or an image; nothing for other content. What goes wrong is
/// among the extract's problems.
std::optional<Extract> extractDocument(const Content& content);

/// If extractDocument() knows the content, appends it and its attachments to `family` and returns true.
bool readDocumentFile(const Content& content, int parent, QList<Item>& family);

/// Whether this ZIP is an Office or OpenDocument file, rather than an archive.
bool isOfficePackage(const QByteArray& bytes);

} // namespace winnow
