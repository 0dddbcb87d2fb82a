#include "engine/workbench/team.h"

#include "engine/expertise/schema.h"
#include "engine/store/copy.h"
#include "engine/store/events.h"
#include "engine/store/outbox.h"
#include "engine/store/schema.h"
#include "engine/store/sql_link.h"
#include "engine/store/sqlite.h"
#include "engine/team/exchange.h"
#include "engine/team/sharing.h"
#include "engine/workbench/backups.h"
#include "engine/workbench/seeding.h"

#include <QDir>
#include <QLockFile>
#include <QRegularExpression>
#include <QScopeGuard>
#include <QStorageInfo>

namespace winnow {
namespace {

bool isMatter(const QString& place)
{
    return QFileInfo(place).isDir();
}

void publishMatter(const QString& place, const ServerAddress& address, const Monitor& monitor)
{
    Matter matter(place);
    const auto snapshot = std::make_shared<Snapshot>(matter.folder(), monitor);
    QLockFile importing(matter.folder().importLock());
    if (!importing.tryLock())
        throw InputError("An import is running. Publish the matter when it has finished.");

    const Database work = matter.work().database().local();
    const Database collection = matter.collection().database().local();
    work.run("PRAGMA secure_delete = ON").single<int>();
    Transaction writingWork(work);
    Transaction writingCollection(collection);
    const MatterState state = MatterState::of(matter, snapshot);
    for (const Seed& seed : state.seeds)
        if (seed.kind == SeedKind::DropIns && !seed.removed)
            work.run("UPDATE seed_contents SET content = ? WHERE seed = ?",
                     standInsFor({seed, seedContent(work, seed.id)}, state, monitor.stop), seed.id);
    setWorkstationSetting(work, "directory", matter.work().setting("directory"));
    work.run("DELETE FROM settings WHERE name = 'directory'"); // A path, which means nothing on another computer.
    logEvent(work, address.login, "team", "Published the matter as " + address.text() + '.');
    publishRecord({{work, workSchema()}, {collection, collectionSchema()}}, address, monitor);
    writingWork.commit();
    writingCollection.commit();
    work.run("PRAGMA wal_checkpoint(TRUNCATE)").single<int>();
}

/// Builds it under another name, so that half of one is never taken for the whole.
void fetchTo(const QString& place, const ServerAddress& address, bool staysCopy, const Monitor& monitor)
{
    const QString path = QDir(place).absolutePath();
    const QString shown = QDir::toNativeSeparators(path);
    const bool isDirectory = holdsRecord(address, directorySchema());
    if (QFileInfo::exists(path) &&
        (isDirectory || !isMatter(path) || !QDir(path).isEmpty(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot)))
        throw InputError(QString("%1 is already in use. Choose a new %2.").arg(shown, isDirectory ? "file" : "folder"));

    QDir staging(path + ".winnow-unfinished");
    staging.removeRecursively();
    const QScopeGuard tidy([&] { staging.removeRecursively(); });
    createMatter(staging.path(), {});
    const MatterFolder folder{staging.path()};
    const QString firm = staging.filePath("firm.db");
    if (isDirectory) {
        const Database file(firm, directorySchema(), Database::Missing::Create);
        fetchRecord({file.local(), directorySchema()}, address, staysCopy, monitor);
        makeSelfContained(file);
    } else { // In this order, the collection has every document that the work product speaks of.
        fetchRecord({Database(folder.work(), workSchema()), workSchema()}, address, staysCopy, monitor);
        fetchRecord({Database(folder.collection(), collectionSchema()), collectionSchema()}, address, staysCopy,
                    monitor);
    }
    QDir().rmdir(path);
    if (!QDir().rename(isDirectory ? firm : staging.path(), path))
        throw Error(QString("Cannot put the copy in %1.").arg(shown));
}

} // namespace

Database openShared(const QString& place)
{
    if (!QFileInfo(place).isFile() && !MatterFolder{place}.holdsMatter())
        throw InputError(QString("There is no matter or firm directory at %1.").arg(QDir::toNativeSeparators(place)));
    if (isMatter(place))
        backUpBeforeUpgrade({place});
    return isMatter(place) ? Database(MatterFolder{place}.work(), workSchema()) : Database(place, directorySchema());
}

void publish(const QString& place, const ServerAddress& address, const Monitor& monitor)
{
    const Database file = openShared(place);
    if (!file.server().isEmpty())
        throw InputError(QString("This is already on a server, at %1.").arg(file.server()));
    if (isMatter(place))
        return publishMatter(place, address, monitor);
    const Database directory = file.local();
    Transaction transaction(directory);
    publishRecord({{directory, directorySchema()}}, address, monitor);
    transaction.commit();
}

void joinTeam(const ServerAddress& address, const QString& place, const Monitor& monitor)
{
    fetchTo(place, address, true, monitor);
    if (isMatter(place))
        Snapshot(Matter(place).folder(), monitor).structure(monitor);
}

void bringBack(const QString& place, const QString& destination, const Monitor& monitor)
{
    const Database copy = openShared(place);
    const ServerAddress address = serverOf(copy);
    if (isMatter(place))
        sendDecisions(copy);
    fetchTo(destination, address, false, monitor);
}

void leaveTeam(const QString& place, bool losesUnsent)
{
    {
        const Database copy = openShared(place);
        serverOf(copy);
        try {
            if (isMatter(place))
                sendDecisions(copy);
        } catch (const Error& error) {
            if (!losesUnsent)
                throw InputError(QString("Nothing was removed, because the server lacks %1 of yours. %2 To leave all "
                                         "the same, use “winnow-cli team leave --lose-unsent”.")
                                     .arg(counted(unsentDecisions(copy), "decision"), error.message()));
        }
    }
    // Only Winnow's own files, and last the one by which leaving can be tried again.
    QFileInfoList files;
    const QString last = isMatter(place) ? MatterFolder{place}.work() : place;
    if (isMatter(place))
        files = QDir(place).entryInfoList({"collection.db*", "derived", "backups", "spool", "places.ini", "*.lock"});
    files << QFileInfo(last + "-shm") << QFileInfo(last + "-wal") << QFileInfo(last);
    for (const QFileInfo& file : std::as_const(files))
        if (file.exists() &&
            !(file.isDir() ? QDir(file.filePath()).removeRecursively() : QFile::remove(file.filePath())))
            throw Error(QString("Cannot remove %1.").arg(QDir::toNativeSeparators(file.filePath())));
    QDir().rmdir(place);
}

void synchronize(const QString& place, const Monitor& monitor)
{
    const Database copy = openShared(place);
    checkFormat(Database(openServer(serverOf(copy))), isMatter(place) ? workSchema() : directorySchema());
    if (!isMatter(place))
        return refreshCopy(copy, monitor);
    exchangeWork(copy);
    refreshCollection(place, monitor);
}

void refreshCollection(const QString& folder, const Monitor& monitor)
{
    const Database collection(MatterFolder{folder}.collection(), collectionSchema());
    if (collection.server().isEmpty()) // Publishing was cut short between its two files.
        makeCopy(collection.local(), openShared(folder).server());
    if (QLockFile importing(MatterFolder{folder}.importLock()); isCopyBehind(collection) && importing.tryLock())
        refreshCopy(collection, monitor);
}

bool isNetworkFileSystem(const QByteArray& type)
{
    static const QByteArrayList types{"nfs",   "nfs4",       "cifs",        "smb3",           "smbfs",
                                      "afpfs", "afs",        "webdav",      "davfs",          "9p",
                                      "ceph",  "fuse.sshfs", "fuse.rclone", "fuse.glusterfs", "fuse.gvfsd-fuse"};
    return types.contains(type.toLower());
}

QString networkFolderWarning(const QString& folder)
{
    const QStorageInfo storage(folder);
    // Windows names a share's file system as its server does, and its device by the share's path.
    if (!isNetworkFileSystem(storage.fileSystemType()) &&
        !QDir::fromNativeSeparators(storage.device()).contains(QRegularExpression("^//[^?]")))
        return {};
    return QString("%1 is on a network drive, where a dropped connection or a second computer can damage a matter and "
                   "lose decisions. Move it to this computer's own disk. To work together, publish it to a server: see "
                   "Matter, Team in the window, or “winnow-cli team publish”.")
        .arg(QDir::toNativeSeparators(folder));
}

} // namespace winnow
