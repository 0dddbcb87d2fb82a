#pragma once

#include "engine/store/server.h"
#include "engine/text/progress.h"

namespace winnow {

/// One file of a record: a matter has two, and a firm's directory one.
struct RecordFile {
    const Database& database;
    const Schema& schema;
};

/// The same server's own database, which exists before any of Winnow's.
ServerAddress lobbyOf(ServerAddress address);

/// Makes a new database at `address` that holds the files' record, with its login as the lead, and makes the files its
/// copies. The caller holds a transaction on each file. If it throws, the server holds none of the record.
void publishRecord(const std::vector<RecordFile>& files, const ServerAddress& address, const Monitor& monitor);

/// Whether the database at `address` holds this kind of record.
bool holdsRecord(const ServerAddress& address, const Schema& schema);

/// Fills a new file from a server. It is then a copy or, if not `staysCopy`, a record of its own.
void fetchRecord(const RecordFile& file, const ServerAddress& address, bool staysCopy, const Monitor& monitor);

} // namespace winnow
