#pragma once

#include <QFileDevice>
#include <QLockFile>

namespace winnow {

/// " The disk is full." if the one that `path` is on has next to no room, for failures that name no cause. Else empty.
QString noteOnFullDisk(const QString& path);

/// Long enough to wait for takeLock() to get past what a process left as it died.
inline constexpr int lockPatience = 1500;

/// False if a living process still holds the lock after so long. Throws Error if its file cannot be written.
bool takeLock(QLockFile& lock, int milliseconds = 0);

/// Why a write failed. One that the disk cut short leaves Qt with no error to name.
QString causeOfFailure(const QFileDevice& file);

} // namespace winnow
