#pragma once

#include "engine/workbench/backups.h"

namespace winnow {

/// What a restore does, in sentences.
struct RestoreEffect {
    QStringList notices;
    /// Deliveries that went out but are in no record that can still be read.
    QStringList lostDeliveries;
};

QString describe(const RestoreEffect& effect);

/// The backup with this name, or with a name that alone starts so; "latest" is the newest that is sound. Throws
/// InputError.
Backup backupNamed(const MatterFolder& folder, const QString& name);

/// What restoreBackup() would do. It changes nothing.
RestoreEffect effectOfRestore(const MatterFolder& folder, const Backup& backup);

/// Puts a backup in the place of the work product, which may be damaged or missing, and keeps what was there. What
/// cannot be taken back is carried over: deliveries with their Bates and log numbers, purges, the removal of seeds, and
/// the audit trail. Throws InputError, having changed nothing, if the matter is open or is a team's, or if the backup
/// is damaged or does not fit the collection.
RestoreEffect restoreBackup(const MatterFolder& folder, const Backup& backup, const QString& reviewer);

} // namespace winnow
