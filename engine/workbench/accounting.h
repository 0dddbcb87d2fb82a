#pragma once

#include "engine/store/reconciliation.h"
#include "engine/workbench/matter.h"

namespace winnow {

/// An account's counts, in the order of accountColumns.
QList<qint64> figuresOf(const ItemAccount& account);
inline const QStringList accountColumns{"Found",      "Documents",  "Duplicates",
                                        "Containers", "Exceptions", "Imported before"};

/// What purging an import would do, to be read before going ahead. Throws InputError if it cannot be purged.
QString describePurge(const Matter& matter, int import);

/// Saves the reconciliation, with the imports, the exceptions and any purges, as XLSX, CSV or PDF by the path's suffix.
void exportReconciliation(const Matter& matter, const QString& path);

} // namespace winnow
