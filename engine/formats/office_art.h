#pragma once

#include "engine/formats/extract.h"

namespace winnow {

/// Finds the pictures and the WordArt, such as a watermark, anywhere in a stream of a DOC, XLS or PPT file.
void readOfficeArt(QByteArrayView bytes, Extract& extract, Prose& wordArt);

/// Undoes zlib or gzip. What comes before any damage is returned. Throws TooLargeToRead for a bomb.
QByteArray inflated(QByteArrayView bytes);

/// Whether this is a Windows metafile (EMF or WMF), in which Office keeps pasted tables and drawings.
bool isMetafile(QByteArrayView bytes);
/// Adds a metafile's words to `words`, and the bitmaps in it to the extract's pictures.
void readMetafile(QByteArrayView bytes, Extract& extract, Prose& words);

/// The file that an embedded OLE object carries, under its own name; or any other content as it is.
Content withoutOleWrapper(const Content& content);

} // namespace winnow
