#pragma once

#include "engine/store/collection_writer.h"

namespace winnow {

/// A row of the table of sources.
struct StoredSource {
    qint64 id = 0;
    int import = 0;
    DocumentNumber document = 0;
    Source source;
    ItemOrigin origin;
    QByteArray digest;
    bool isCopy = false; ///< Whether it was set aside as a duplicate.
};

/// Where a document was found, earliest first. An attachment has none.
QList<StoredSource> storedSourcesOf(const Database& database, DocumentNumber document);

/// Credits what was found inside `stub` to the other imports and custodians that have the stub's own path, as if each
/// had met it. It lies in the container at `path`, in a file with this digest; or with no digest, in that folder.
void shareContents(CollectionWriter& writer, const Database& database, const StoredSource& stub, const QString& path,
                   const QByteArray& digest);

} // namespace winnow
