#include "engine/text/disk.h"

#include "engine/text/error.h"

#include <QDir>
#include <QStorageInfo>

namespace winnow {

QString noteOnFullDisk(const QString& path)
{
    const QStorageInfo disk(QFileInfo(path).absolutePath());
    return disk.isValid() && !disk.isReadOnly() && disk.bytesAvailable() < 1 << 20 ? " The disk is full." : "";
}

QString causeOfFailure(const QFileDevice& file)
{
    return file.error() == QFile::NoError ? qt_error_string(ENOSPC) : file.errorString();
}

bool takeLock(QLockFile& lock, int milliseconds)
{
    // However old, a file is cleared away only if no process has it locked. Age counts for one that names no process of
    // this computer, as after a power cut, or a kill just as it was made.
    lock.setStaleLockTime(lockPatience / 3);
    if (lock.tryLock(milliseconds))
        return true;
    if (lock.error() != QLockFile::LockFailedError)
        throw Error(
            QString("Cannot write to %1.%2")
                .arg(QDir::toNativeSeparators(QFileInfo(lock.fileName()).path()), noteOnFullDisk(lock.fileName())));
    return false;
}

} // namespace winnow
