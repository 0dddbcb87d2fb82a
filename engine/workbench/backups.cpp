#include "engine/workbench/backups.h"

#include "engine/deliver/record.h"
#include "engine/store/schema.h"
#include "engine/store/seeds.h"
#include "engine/store/sqlite.h"
#include "engine/text/disk.h"
#include "engine/text/file.h"
#include "engine/workbench/seal.h"

#include <QDir>
#include <QRegularExpression>
#include <QScopeGuard>
#include <QSet>

namespace winnow {
namespace {

/// By BackupReason, as in a backup's name.
const QStringList reasonNames{"automatic", "requested", "production", "upgrade", "before-restore", "after-restore"};
const QString timeFormat = "yyyy-MM-dd-HHmmss-zzz";
constexpr qint64 interval = 10 * 60 * 1000LL;
constexpr int checksumLength = 8;

/// Table by table, so that what is left out is never written at all.
void copyWork(const QString& work, const QString& to, const std::stop_token& stop)
{
    const Database copy = sqliteFile(to);
    copy.run("PRAGMA journal_mode = OFF");
    copy.run("ATTACH ? AS work", work);
    copy.run("BEGIN"); // Deferred, so it holds up no writer.
    QList<QStringList> parts;
    for (Statement row = copy.run("SELECT type, name, sql FROM work.sqlite_master WHERE name NOT LIKE 'sqlite%' "
                                  "ORDER BY type <> 'table', rowid");
         row.next();)
        parts << QStringList{row.text(0), row.text(1), row.text(2)};
    if (parts.isEmpty() || copy.run("PRAGMA work.quick_check(1)").single<QString>() != "ok")
        throw Error(QString("%1 is damaged, and was not backed up.").arg(QDir::toNativeSeparators(work)));

    const QString ownSeeds = QString(" WHERE seed IN (SELECT id FROM work.seeds WHERE kind IN ('%1'))")
                                 .arg(seedKindNames.first(int(SeedKind::DropIns)).join("', '"));
    for (const QStringList& part : std::as_const(parts)) {
        throwIfStopped(stop);
        copy.run(part[2]);
        if (part[0] == u"table")
            copy.run(QString(R"(INSERT INTO main."%1" SELECT * FROM work."%1")").arg(part[1]) +
                     (part[1] == u"seed_contents" ? ownSeeds : QString()));
    }
    for (const QString mark : {"application_id", "user_version"})
        copy.run(
            QString("PRAGMA main.%1 = %2").arg(mark).arg(copy.run("PRAGMA work." + mark).single<int>().value_or(0)));
    copy.run("COMMIT");
}

/// The caller holds the lock.
Backup writeBackup(const MatterFolder& folder, BackupReason reason, const std::stop_token& stop)
{
    const QString draft = backupsFolder(folder) + "/unfinished";
    QFile::remove(draft);
    const QScopeGuard clear([&] { QFile::remove(draft); });
    // Its time is also its place in the list, whatever has happened to the clock.
    Backup backup{.time = QDateTime::currentDateTimeUtc(), .reason = reason};
    const Backup last = backupsOf(folder).value(0);
    if (last.time.isValid())
        backup.time = std::max(backup.time, last.time.addMSecs(1));
    copyWork(folder.work(), draft, stop);
    if (reason == BackupReason::Automatic && last.reason != BackupReason::BeforeRestore &&
        Backup{draft}.decisions() < last.decisions() && last.isSound())
        throw Error("The log has fewer decisions than the last backup. Check the matter, and restore it.");
    backup.checksum = checksumOfFile(draft, stop).left(checksumLength);
    backup.path =
        QString("%1/%2-%3-%4.db")
            .arg(backupsFolder(folder), backup.time.toString(timeFormat), reasonNames[int(reason)], backup.checksum);
    if (!QDir().rename(draft, backup.path))
        throw Error(QString("Cannot write %1.").arg(QDir::toNativeSeparators(backup.path)));
    for (const Backup& old : surplusBackups(backupsOf(folder)))
        QFile::remove(old.path);
    return backup;
}

bool isDue(const MatterFolder& folder)
{
    const QDateTime last = backupsOf(folder).value(0).time;
    const qint64 age = last.msecsTo(QDateTime::currentDateTimeUtc());
    const auto hasChanged = [&](const QFileInfo& file) { return file.size() > 0 && file.lastModified() >= last; };
    if (!last.isValid() || age < -interval) // With a clock that has been put back, there is no telling.
        return true;
    return age >= interval && (hasChanged(QFileInfo(folder.work())) || hasChanged(QFileInfo(folder.work() + "-wal")));
}

} // namespace

QString Backup::name() const
{
    return QFileInfo(path).completeBaseName();
}

bool Backup::isSound() const
{
    return checksumOfFile(path).left(checksumLength) == checksum;
}

std::optional<int> Backup::decisions() const
{
    try {
        return QFile::exists(path) ? sqliteFile(path).run("SELECT count(*) FROM decisions").single<int>()
                                   : std::nullopt;
    } catch (const Error&) {
        return {};
    }
}

QString describe(BackupReason reason)
{
    return std::array{"Automatic",         "Asked for",        "After a production",
                      "Before an upgrade", "Before a restore", "After a restore"}
        .at(size_t(reason));
}

QString backupsFolder(const MatterFolder& folder)
{
    return folder.path + "/backups";
}

QString preparedBackupsFolder(const MatterFolder& folder)
{
    QString path = backupsFolder(folder);
    if (!QDir().mkpath(path))
        throw Error(QString("Cannot make the folder %1.%2").arg(QDir::toNativeSeparators(path), noteOnFullDisk(path)));
    return path;
}

QList<Backup> backupsOf(const MatterFolder& folder)
{
    static const QRegularExpression named(R"(\A([\d-]{21})-([a-z-]+)-([0-9a-f]{8})\.db\z)");
    QList<Backup> backups;
    for (const QFileInfo& file : QDir(backupsFolder(folder)).entryInfoList(QDir::Files, QDir::Name | QDir::Reversed)) {
        const QRegularExpressionMatch parts = named.match(file.fileName());
        const QDateTime time(QDate::fromString(parts.captured(1).left(10), Qt::ISODate),
                             QTime::fromString(parts.captured(1).mid(11), timeFormat.mid(11)), Qt::UTC);
        if (const qsizetype reason = reasonNames.indexOf(parts.captured(2)); reason >= 0 && time.isValid())
            backups << Backup{file.filePath(), time, BackupReason(reason), parts.captured(3).toLatin1()};
    }
    return backups;
}

bool isCopyOfServer(const MatterFolder& folder)
{
    return std::ranges::any_of(QStringList{folder.work(), folder.collection()}, [](const QString& file) {
        try {
            return QFile::exists(file) && !sqliteFile(file).server().isEmpty();
        } catch (const Error&) { // It is damaged, or from before there were teams.
            return false;
        }
    });
}

Backup backUp(const MatterFolder& folder, BackupReason reason, const std::stop_token& stop)
{
    if (!folder.holdsMatter())
        throw InputError(QString("There is no matter in %1.").arg(QDir::toNativeSeparators(folder.path)));
    if (isCopyOfServer(folder))
        throw InputError("This is a copy of a team's matter. Its record is backed up on the server.");
    QLockFile lock(preparedBackupsFolder(folder) + "/lock");
    while (!takeLock(lock, 100))
        throwIfStopped(stop);
    return writeBackup(folder, reason, stop);
}

void backUpIfDue(const MatterFolder& folder, const std::stop_token& stop)
{
    if (folder.holdsMatter() && isDue(folder) && !isCopyOfServer(folder))
        backUp(folder, BackupReason::Automatic, stop);
}

void backUpBeforeUpgrade(const MatterFolder& folder)
{
    if (formatOfFile(folder.work(), workSchema()) == std::ssize(workSchema().steps))
        return;
    formatOfFile(folder.collection(), collectionSchema());
    if (!isCopyOfServer(folder))
        backUp(folder, BackupReason::Upgrade);
}

QList<Backup> surplusBackups(const QList<Backup>& backups)
{
    constexpr qint64 hour = 3'600'000;
    constexpr std::array<std::pair<qint64, int>, 4> periods{{{1, 6}, {hour, 6}, {24 * hour, 7}, {7 * 24 * hour, 4}}};
    std::array<QSet<qint64>, periods.size()> covered;
    QList<Backup> surplus;
    for (const Backup& backup : backups) {
        if (backup.reason == BackupReason::Requested || backup.reason == BackupReason::Upgrade ||
            backup.reason == BackupReason::BeforeRestore)
            continue;
        bool isNeeded = false;
        for (size_t kind = 0; kind < periods.size(); ++kind)
            if (const qint64 period = backup.time.toMSecsSinceEpoch() / periods[kind].first;
                covered[kind].size() < periods[kind].second && !covered[kind].contains(period)) {
                covered[kind] << period;
                isNeeded = true;
            }
        if (!isNeeded)
            surplus << backup;
    }
    return surplus;
}

void witnessDelivery(const MatterFolder& folder, const ProductionRecord& record)
{
    if (isCopyOfServer(folder))
        return;
    saveFile(QString("%1/delivery-%2.txt").arg(preparedBackupsFolder(folder)).arg(record.number),
             QString("%1, %2, written to %3 on %4\n")
                 .arg(record.name(), record.range, QDir::toNativeSeparators(record.folder),
                      record.time.date().toString(Qt::ISODate))
                 .toUtf8());
}

void backUpAfterDelivery(const MatterFolder& folder)
try {
    if (!isCopyOfServer(folder))
        backUp(folder, BackupReason::Production);
} catch (const Error& error) {
    qWarning("The work product could not be backed up. %s", error.what());
}

QMap<int, QString> witnessedDeliveries(const MatterFolder& folder)
{
    QMap<int, QString> notes;
    for (const QFileInfo& file : QDir(backupsFolder(folder)).entryInfoList({"delivery-*.txt"}, QDir::Files))
        notes[file.baseName().section('-', 1).toInt()] = QString::fromUtf8(readFile(file.filePath())).trimmed();
    return notes;
}

} // namespace winnow
