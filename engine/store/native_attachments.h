#pragma once

#include <QString>

namespace winnow {

/// The property that says how many attachments, at any depth, the native of a load file's row holds. Their rows, if
/// they have any, are someone else's account of them, so a production cannot assume that each has been reviewed.
inline const QString nativeAttachmentsProperty = QStringLiteral("Attachments in native");

} // namespace winnow
