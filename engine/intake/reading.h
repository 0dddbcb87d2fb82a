#pragma once

#include "engine/store/collection_writer.h"

namespace winnow {

/// A file, or an attachment, as it was found.
struct Content {
    QByteArray bytes;
    QString name;
    QByteArray charset;    ///< The encoding that its container declares, if any.
    QByteArray type;       ///< The MIME type that its container declares, if any.
    QStringList passwords; ///< To try on it, and on whatever it holds.
};

/// Attachments may be nested this deep.
inline constexpr int nestingLimit = 50;

/// Reads content of any kind and appends it to `family`, followed by its attachments. Content that cannot be read
/// is appended too, with a problem that says why. This is what the reader process runs.
void readContent(const Content& content, int parent, QList<Item>& family);

/// An item for a file that gave no text.
Item unreadItem(const QString& name, const Problem& problem);

} // namespace winnow
