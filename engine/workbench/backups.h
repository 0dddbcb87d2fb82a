#pragma once

#include "engine/text/progress.h"
#include "engine/workbench/matter.h"

/// Copies of a matter's work product, in its folder. A team's matter has none, since its server is what is backed up.
namespace winnow {

struct ProductionRecord;

enum class BackupReason : std::uint8_t { Automatic, Requested, Production, Upgrade, BeforeRestore, AfterRestore };

struct Backup {
    QString path;
    QDateTime time;
    BackupReason reason = BackupReason::Automatic;
    QByteArray checksum;

    QString name() const;
    /// Reads the whole file.
    bool isSound() const;
    /// How many entries its decision log has; nothing if it cannot be read.
    std::optional<int> decisions() const;
};

/// "Before an upgrade".
QString describe(BackupReason reason);

/// In the matter's folder. While it is held, nothing may open the matter.
inline const QString restoreLock = QStringLiteral("/restore.lock");

QString backupsFolder(const MatterFolder& folder);
/// The same, made if it is not there. Throws Error.
QString preparedBackupsFolder(const MatterFolder& folder);
/// Newest first.
QList<Backup> backupsOf(const MatterFolder& folder);

/// Whether the matter is a copy of a server's record. It can tell even if one of the two files is damaged.
bool isCopyOfServer(const MatterFolder& folder);

/// Copies the work product as it is at one moment, while others go on saving, and thins out the older backups. What
/// seeds brought from other matters is never copied. Throws Error if the work product is damaged, and InputError if
/// the matter is a team's.
Backup backUp(const MatterFolder& folder, BackupReason reason, const std::stop_token& stop = {});

/// Backs up if the work product has changed since the last backup, and that is ten minutes old.
void backUpIfDue(const MatterFolder& folder, const std::stop_token& stop = {});

/// Backs up a work product of an older format. Throws, having changed nothing, if either file is of a newer one.
void backUpBeforeUpgrade(const MatterFolder& folder);

/// Those of `backups`, newest first, that need no longer be kept: all but the latest six, and the last of each of the
/// latest six hours, seven days and four weeks that have any. Only those made unasked are ever among them.
QList<Backup> surplusBackups(const QList<Backup>& backups);

/// Notes a delivery outside the work product before it goes, so that no restore can be ignorant of it.
void witnessDelivery(const MatterFolder& folder, const ProductionRecord& record);
/// The delivery stands even if this fails, so it does not throw.
void backUpAfterDelivery(const MatterFolder& folder);
/// Holds the note of a delivery that a restore could not recover, until the next production.
inline const QString lostDeliverySetting = QStringLiteral("lost_delivery");
/// What the notes say, by the delivery's number.
QMap<int, QString> witnessedDeliveries(const MatterFolder& folder);

} // namespace winnow
