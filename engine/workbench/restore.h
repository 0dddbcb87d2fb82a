#pragma once

#include "engine/workbench/backups.h"

namespace winnow {

/// Whether the work product is damaged or missing, and there is a backup to put in its place.
bool needsRestore(const MatterFolder& folder);

/// The backup with this name, or with a name that alone starts so; "latest" is the newest that is sound. Throws
/// InputError.
Backup backupNamed(const MatterFolder& folder, const QString& name);

/// What restoreBackup() would do, in sentences. It changes nothing.
QStringList effectOfRestore(const MatterFolder& folder, const Backup& backup);

/// Puts a backup in the place of the work product, which may be damaged or missing, and keeps what was there. What
/// cannot be taken back is carried over: deliveries with their Bates and log numbers, purges, withdrawals of waivers
/// and seeds, and the audit trail. Returns what it did, in sentences. Throws InputError, having changed nothing, if the
/// matter is open or is a team's, or if the backup is damaged or does not fit the collection.
QStringList restoreBackup(const MatterFolder& folder, const Backup& backup, const QString& reviewer);

} // namespace winnow
