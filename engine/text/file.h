#pragma once

#include <QByteArray>
#include <QString>

namespace winnow {

/// The whole of a file. Throws InputError, naming the file and the cause.
QByteArray readFile(const QString& path);

/// Replaces a file, or leaves it as it was and throws Error, naming the file and the cause.
void saveFile(const QString& path, const QByteArray& content);

/// Users' text as the name of one file or folder, on any system.
QString safeFileName(const QString& text);

/// A path as people type or paste it: perhaps in quotes, or starting with "~".
QString typedPath(const QString& text);

/// Throws InputError: "Cannot read PATH: REASON."
[[noreturn]] void refuseFile(const QString& path, const QString& reason);

} // namespace winnow
