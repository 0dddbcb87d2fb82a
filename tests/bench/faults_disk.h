#pragma once

#include "engine/text/error.h"

#include <QFile>
#include <QStorageInfo>
#include <sched.h>
#include <sys/mount.h>
#include <unistd.h>

namespace winnow::test {

/// A disk in memory that can be made to fill up. Only this process and its children see it.
class SmallDisk {
public:
    /// Must come before any thread is started. False if the system does not let users mount disks of their own.
    static bool allow()
    {
        const auto set = [](const char* path, const QByteArray& text) {
            QFile file(path);
            return file.open(QIODevice::WriteOnly | QIODevice::Unbuffered) && file.write(text) == text.size();
        };
        const auto itself = [](unsigned id) { return QString("%1 %1 1").arg(id).toLatin1(); };
        const QByteArray user = itself(getuid());
        const QByteArray group = itself(getgid());
        return unshare(CLONE_NEWUSER | CLONE_NEWNS) == 0 && set("/proc/self/setgroups", "deny") &&
               set("/proc/self/uid_map", user) && set("/proc/self/gid_map", group);
    }

    explicit SmallDisk(const QString& folder) : m_folder(QFile::encodeName(folder)) { resize(ample, 0); }
    ~SmallDisk() { umount2(m_folder, MNT_DETACH); }
    Q_DISABLE_COPY_MOVE(SmallDisk)

    void leave(qint64 room) const
    {
        const QStorageInfo disk(QFile::decodeName(m_folder));
        resize(disk.bytesTotal() - disk.bytesFree() + room, MS_REMOUNT);
    }
    void clear() const { resize(ample, MS_REMOUNT); }

private:
    static constexpr qint64 ample = 256 << 20;

    void resize(qint64 size, unsigned long flags) const
    {
        // A size of 0 would mean no limit.
        if (mount("tmpfs", m_folder, "tmpfs", flags, QByteArray("size=" + QByteArray::number(std::max(size, 1LL)))) !=
            0)
            throw Error("Cannot mount a small disk: " + qt_error_string());
    }

    QByteArray m_folder;
};

} // namespace winnow::test
