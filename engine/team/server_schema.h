#pragma once

#include "engine/store/database.h"

namespace winnow {

// A server's tables are made from those of a file, so that the schema is written once.

/// Makes the file's shared tables, empty and unguarded.
void createTables(const Database& server, const Database& file);

/// Makes what every shared record has, whatever its tables: the list of changes, and the functions that admit members.
void createCommonParts(const Database& server);

/// Once the tables are filled: indexes them, gives them the file's own guards, and from now on notes every change.
void guardTables(const Database& server, const Database& file, const Schema& schema);

/// Adds the rules of a matter's decisions, and its leases.
void guardMatter(const Database& server);

} // namespace winnow
