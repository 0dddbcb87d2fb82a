#pragma once

#include "engine/text/spreadsheet.h"
#include "engine/workbench/matter.h"

namespace winnow {

/// Something that someone did: a decision, an undo, a note, or a change to the whole matter.
struct AuditEntry {
    QDateTime time;
    QString reviewer;
    QString kind; ///< A decision's origin, "redo", "note", or an event's kind.
    std::optional<DocumentNumber> document;
    QString field; ///< Its name; for a note, the passage.
    QString before;
    QString after;
    QString queue;
    QString save; ///< Shared by the decisions of one save.
    QString uuid;
    QString reverses; ///< The uuid of what an undo or a redo takes back.
};

/// Everything that has been done to one document or, with none, to the matter. Oldest first.
QList<AuditEntry> auditTrail(const Database& work, const Coding& coding, std::optional<DocumentNumber> document = {});

/// A header, and a row for each entry. Times are in UTC.
Sheet auditSheet(const Collection& collection, const QList<AuditEntry>& entries);

/// Saves the whole trail as XLSX or, for any other name, CSV. Returns how many entries it has.
qsizetype exportAuditLog(const Matter& matter, const QString& path);

} // namespace winnow
