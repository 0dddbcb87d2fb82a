#include "engine/workbench/restore.h"

#include "engine/deliver/record.h"
#include "engine/store/events.h"
#include "engine/store/purge.h"
#include "engine/store/schema.h"
#include "engine/store/sqlite.h"
#include "engine/text/disk.h"
#include "engine/text/file.h"

#include <QDir>
#include <QTemporaryDir>
#include <filesystem>

namespace winnow {
namespace {

int countOf(const Database& database, const QString& sql)
{
    return database.run(sql).single<int>().value_or(0);
}

/// Throws NewerFormat, since such a file must not be set aside as damaged.
bool isSoundWork(const QString& path)
{
    try {
        formatOfFile(path, workSchema());
        return faultsInFile(path).isEmpty();
    } catch (const NewerFormat&) {
        throw;
    } catch (const Error&) {
        return false;
    }
}

/// Brought up to today's format.
QString copyOf(const Backup& backup, const QString& to)
{
    saveFile(to, readFile(backup.path));
    const Database copy(to, workSchema());
    copy.run("PRAGMA journal_mode = WAL");
    return to;
}

void checkFits(const Database& draft, const Collection& collection)
{
    if (draft.run("SELECT 1 FROM decisions WHERE document >= ?", collection.size()).single<int>())
        throw InputError("That backup has coding of documents that the collection does not have. It is of another "
                         "matter, or collection.db is older than it.");
}

/// These read the latest sound record as `later`, and bring the draft into line with it.
QStringList carryDeliveries(const Database& draft, BackupReason reason)
{
    // One that was under way may since have been given up, and its number used again.
    if (reason != BackupReason::Production) {
        for (const QString table : {"sent_items", "bates_numbers"})
            draft.run("DELETE FROM main." + table +
                      " WHERE production IN (SELECT number FROM main.productions WHERE staging IS NOT NULL)");
        draft.run("DELETE FROM main.productions WHERE staging IS NOT NULL");
    }
    const int known = countOf(draft, "SELECT count(*) FROM main.productions");
    // Redactions' ids will be given out again, and a later one must not pass for one that was in the delivery.
    const int shared =
        countOf(draft, "SELECT coalesce((SELECT min(id) - 1 FROM (SELECT id, time FROM later.redactions EXCEPT SELECT "
                       "id, time FROM main.redactions)), (SELECT max(id) FROM later.redactions))");
    draft.run("INSERT INTO main.productions SELECT number, clawback, query, folder, reviewer, time, "
              "min(last_redaction, ?), bates_range, documents, text_only, redacted, withheld, staging "
              "FROM later.productions WHERE number NOT IN (SELECT number FROM main.productions)",
              shared);
    for (const QString table : {"bates_numbers", "sent_items", "log_numbers"})
        draft.run(QString("INSERT OR IGNORE INTO main.%1 SELECT * FROM later.%1").arg(table));
    draft.run("INSERT OR REPLACE INTO main.settings SELECT * FROM later.settings WHERE name = 'staging_folder'");

    QStringList notices;
    for (const ProductionRecord& record : storedProductions(draft).mid(known))
        notices << QString("%1 (%2) came later. It stays on record, with its Bates numbers.")
                       .arg(record.name(), record.range);
    return notices;
}

QStringList carrySeeds(const Database& draft)
{
    const QString same = "FROM later.seeds AS now JOIN main.seeds AS old USING (id, time)";
    draft.run("INSERT OR IGNORE INTO main.seed_contents SELECT * FROM later.seed_contents WHERE seed IN (SELECT id " +
              same + " WHERE old.removed = 0)");
    draft.run("UPDATE main.seeds SET removed = 1 WHERE id IN (SELECT id " + same + " WHERE now.removed = 1)");
    draft.run("DELETE FROM main.seed_contents WHERE seed IN (SELECT id FROM main.seeds WHERE removed = 1)");

    const QString emptied = "removed = 0 AND id NOT IN (SELECT seed FROM main.seed_contents)";
    QStringList notices;
    for (Statement row = draft.run("SELECT id, about FROM main.seeds WHERE " + emptied); row.next();)
        notices << QString("Seed %1 (%2) came from another matter, and no backup holds it. Add it again to use it.")
                       .arg(row.text(0), row.text(1));
    draft.run("UPDATE main.seeds SET removed = 1 WHERE " + emptied);
    return notices;
}

/// A waiver or a clearance that has been withdrawn must not come back.
void carryWithdrawals(const Database& draft)
{
    draft.run(R"(
        INSERT INTO main.clearances (reviewer, time, document, kind, evidence, reason)
        SELECT reviewer, time, document, kind, evidence, reason FROM later.clearances
        WHERE length(evidence) = 0 AND (time, document, kind) NOT IN (SELECT time, document, kind FROM main.clearances)
            AND id IN (SELECT max(id) FROM later.clearances GROUP BY document, kind))");
}

void carryAuditTrail(const Database& draft)
{
    draft.run(
        "INSERT INTO main.events (time, reviewer, kind, detail) SELECT time, reviewer, kind, detail FROM "
        "later.events WHERE (time, kind, detail) NOT IN (SELECT time, kind, detail FROM main.events) ORDER BY id");
}

QStringList whatIsSetAside(const Database& draft, const Collection& collection, bool isWorkSound)
{
    const auto later = [&](const QString& table, const QString& key) {
        return countOf(
            draft, QString("SELECT count(*) FROM later.%1 WHERE %2 NOT IN (SELECT %2 FROM main.%1)").arg(table, key));
    };
    QStringList notices;
    if (!isWorkSound)
        notices << "The present work product is damaged or missing, so what was done since the newest backup cannot "
                   "be counted or carried over. Check the privilege calls before you produce.";
    if (isWorkSound || later("decisions", "uuid") > 0)
        notices << QString("Set aside, with all other later work: %1, %2 and %3.")
                       .arg(counted(later("decisions", "uuid"), "decision"),
                            counted(later("redactions", "time"), "redaction"),
                            counted(later("validations", "time"), "validation"));
    QStringList exposed;
    Statement row = draft.run(R"(
        SELECT document FROM later.decisions
        WHERE field = 'privilege' AND choice IN ('yes', 'partly') AND uuid NOT IN (SELECT uuid FROM main.decisions)
        UNION SELECT document FROM later.redactions WHERE time NOT IN (SELECT time FROM main.redactions)
        EXCEPT SELECT document FROM later.purged_documents)");
    while (row.next())
        exposed << collection.document(row.number(0), Collection::Text::Without).id;
    if (!exposed.isEmpty())
        notices << QString("That takes away a call of privilege or a redaction from %1. Make those again before you "
                           "produce: %2.")
                       .arg(counted(exposed.size(), "document"), exposed.join(", "));
    return notices;
}

QStringList lostDeliveries(const MatterFolder& folder, const Database& draft)
{
    QMap<int, QString> notes = witnessedDeliveries(folder);
    for (const ProductionRecord& record : storedProductions(draft))
        notes.remove(record.number);
    QStringList notices;
    for (const QString& delivery : std::as_const(notes))
        notices << QString("Warning: no backup has %1. If it went out, its Bates numbers are in use though the matter "
                           "no longer knows them: start the next production above them.")
                       .arg(delivery);
    if (!notes.isEmpty())
        draft.run("INSERT OR REPLACE INTO settings VALUES (?, ?)", lostDeliverySetting, notes.last());
    return notices;
}

/// The work product that a restore would leave, in a folder of its own.
class Draft {
public:
    Draft(const MatterFolder& folder, const Backup& backup)
        : m_room(preparedBackupsFolder(folder) + "/restoring-XXXXXX")
    {
        formatOfFile(folder.collection(), collectionSchema());
        if (isCopyOfServer(folder))
            throw InputError("This is a copy of a team's matter. Its record is restored on the server.");
        if (!backup.isSound())
            throw InputError(QString("The backup %1 is damaged. Choose another.").arg(backup.name()));
        if (!m_room.isValid())
            throw Error(QString("Cannot write to %1.").arg(QDir::toNativeSeparators(folder.path)));
        isWorkSound = isSoundWork(folder.work());

        Database draft(copyOf(backup, path()), workSchema());
        const Collection collection(folder.collection());
        checkFits(draft, collection);
        draft.run("PRAGMA secure_delete = ON");
        // Only a work product of today's format has every table; an older one has just been backed up for its upgrade.
        const bool isCurrent =
            isWorkSound && formatOfFile(folder.work(), workSchema()) == std::ssize(workSchema().steps);
        draft.run("ATTACH ? AS later",
                  isCurrent ? folder.work() : copyOf(backupNamed(folder, "latest"), m_room.filePath("later.db")));
        draft.run("BEGIN");
        const Database file = draft.local();
        notices = QStringList{QString("The work product goes back to %1 UTC, with %2.")
                                  .arg(backup.time.toString("yyyy-MM-dd HH:mm:ss"),
                                       counted(countOf(file, "SELECT count(*) FROM main.decisions"), "decision"))} +
                  whatIsSetAside(file, collection, isWorkSound) + carryDeliveries(file, backup.reason) +
                  carrySeeds(file);
        carryWithdrawals(file);
        carryAuditTrail(file);
        draft.run("COMMIT");
        draft.run("DETACH later");

        const int purged = countOf(draft, "SELECT count(*) FROM purged_documents");
        notePurges(collection, draft);
        if (const int more = countOf(draft, "SELECT count(*) FROM purged_documents") - purged; more > 0)
            notices << QString("What was purged since stays purged: %1.").arg(counted(more, "document"));
        notices += lostDeliveries(folder, draft);
    }

    QString path() const { return m_room.filePath("work.db"); }

    QStringList notices;
    bool isWorkSound = false;

private:
    QTemporaryDir m_room;
};

/// Returns where it went.
QString keepDamaged(const MatterFolder& folder)
{
    const QString place =
        backupsFolder(folder) + QDateTime::currentDateTimeUtc().toString("'/damaged-'yyyy-MM-dd-HHmmss-zzz");
    QDir().mkpath(place);
    for (const QString ending : {"", "-wal"})
        if (QFile::exists(folder.work() + ending) &&
            !QDir().rename(folder.work() + ending, place + "/work.db" + ending))
            throw Error(QString("Cannot move the damaged work product to %1.").arg(QDir::toNativeSeparators(place)));
    return QDir().rmdir(place) ? QString() : QDir::toNativeSeparators(place);
}

} // namespace

bool needsRestore(const MatterFolder& folder)
try {
    return !backupsOf(folder).isEmpty() && !isCopyOfServer(folder) && !isSoundWork(folder.work()) &&
           noteOnFullDisk(folder.work()).isEmpty();
} catch (const NewerFormat&) {
    return false;
}

Backup backupNamed(const MatterFolder& folder, const QString& name)
{
    QList<Backup> backups = backupsOf(folder);
    if (backups.isEmpty())
        throw InputError(QString("There is no backup in %1.").arg(QDir::toNativeSeparators(backupsFolder(folder))));
    if (name.compare(u"latest", Qt::CaseInsensitive) == 0) {
        if (const auto sound = std::ranges::find_if(backups, &Backup::isSound); sound != backups.end())
            return *sound;
        throw InputError("Every backup is damaged.");
    }
    backups.removeIf([wanted = QFileInfo(name).fileName()](const Backup& one) {
        return wanted.isEmpty() || !QFileInfo(one.path).fileName().startsWith(wanted);
    });
    if (backups.size() != 1)
        throw InputError(
            QString(backups.isEmpty() ? "No backup is named “%1”." : "Several backups' names start “%1”.").arg(name));
    return backups.first();
}

QStringList effectOfRestore(const MatterFolder& folder, const Backup& backup)
{
    return Draft(folder, backup).notices;
}

QStringList restoreBackup(const MatterFolder& folder, const Backup& backup, const QString& reviewer)
{
    const auto checkClosed = [&] {
        if (isOpenElsewhere(folder.work()))
            throw InputError("The matter is open in another window or program. Close it there, and try again.");
    };
    QLockFile lock(folder.path + restoreLock);
    if (!takeLock(lock, lockPatience))
        throw InputError("The matter is already being restored.");
    checkClosed();
    for (const QFileInfo& left :
         QDir(backupsFolder(folder)).entryInfoList({"restoring-*"}, QDir::Dirs | QDir::NoSymLinks))
        QDir(left.filePath()).removeRecursively();

    const Draft draft(folder, backup);
    QStringList notices = draft.notices;
    {
        Database restored(draft.path(), workSchema());
        logEvent(restored, reviewer, "restore", "Restored " + backup.name() + ". " + notices.join(' '));
        makeSelfContained(restored);
    }
    if (draft.isWorkSound)
        notices
            << QString("What it replaced is the backup %1.").arg(backUp(folder, BackupReason::BeforeRestore).name());
    checkClosed();
    if (const QString place = draft.isWorkSound ? QString() : keepDamaged(folder); !place.isEmpty())
        notices << QString("The damaged work product is kept in %1.").arg(place);
    for (const QString ending : {"-wal", "-shm"})
        QFile::remove(folder.work() + ending);

    std::error_code failure;
    std::filesystem::rename(QFileInfo(draft.path()).filesystemFilePath(), QFileInfo(folder.work()).filesystemFilePath(),
                            failure);
    if (failure)
        throw Error(QString("Cannot replace %1: %2.")
                        .arg(QDir::toNativeSeparators(folder.work()), QString::fromStdString(failure.message())));
    try {
        backUp(folder, BackupReason::AfterRestore);
    } catch (const Error& error) {
        notices << "The restored work product has not been backed up. " + error.message();
    }
    return notices;
}

} // namespace winnow
