#pragma once

#include <QString>

namespace winnow {

/// From now on, only their owner can read the files and folders that this process, its libraries and its workers make.
/// Each program calls it before it starts a thread.
void keepFilesPrivate();

/// Gives a finished export, a file or a whole folder, the permissions that the user's other files get. In a folder
/// that is its owner's alone, such as a matter, it stays private.
void permitAsUsual(const QString& path);

} // namespace winnow
