#pragma once

#include "engine/store/item.h"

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

/// An item for a file that gave no text.
inline Item unreadItem(const QString& name, const Problem& problem)
{
    return {.metadata = {.type = "other", .fileName = name}, .problems = {problem}};
}

} // namespace winnow
