#pragma once

#include "engine/store/database.h"
#include "engine/text/progress.h"

namespace winnow {

/// The step of every schema that lets its file be a workstation's copy of a record on a server.
inline const QString workstationTable = "CREATE TABLE workstation (name TEXT PRIMARY KEY, value TEXT NOT NULL)";
/// The step that lists who may use a shared record.
inline const QString membersTable = "CREATE TABLE members (login TEXT PRIMARY KEY, rank TEXT NOT NULL)";

inline const QString addressSetting = QStringLiteral("address");
/// Changes whenever the copy takes in anything but decisions.
inline const QString changesSetting = QStringLiteral("changes");

/// What a file knows for itself, and shares with nobody. Empty if it has not been set.
QString workstationSetting(const Database& file, const QString& name);
void setWorkstationSetting(const Database& file, const QString& name, const QString& value);

/// A table that a server and its copies both have.
struct SharedTable {
    QString name;
    QStringList columns; ///< Changes are tracked by the first: the rows that share a value of it go together.
    bool hasTextKey = false;
};

/// Each comes after those that it refers to.
QList<SharedTable> sharedTables(const Database& file);

/// Makes a file a copy of the record at `address`. With `server`, the two must already hold the same; without, the next
/// refresh copies everything. The caller holds a transaction on the file.
void makeCopy(const Database& file, const QString& address, const Database* server = nullptr);

/// Throws InputError if the server has lost an import that the copy knows of: their document numbers may now differ.
void checkSameDocuments(const Database& server, const Database& copy);

/// Brings a file into line with the server's record as it is at one moment. `server` is in a transaction that keeps it
/// so. It takes only what has changed since the last time, in whatever order that was committed.
void refreshFrom(const Database& server, const Database& file, const Monitor& monitor = {});

/// Likewise for a copy, from its own server. Throws ServerUnreachable.
void refreshCopy(const Database& copy, const Monitor& monitor = {});

/// Whether the server has changes that the copy lacks. Throws ServerUnreachable.
bool isCopyBehind(const Database& copy);

constexpr int rowsAtOnce = 500;

/// Inserts what is left of `rows`, many at once. `into` is "table (columns)", and `tail` ends the statement.
void sendRows(Statement rows, int width, const Database& server, const QString& into, const QString& tail = {},
              const std::function<void(qint64 rows)>& sent = {});

} // namespace winnow
