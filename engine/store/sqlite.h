#pragma once

#include "engine/store/database.h"
#include "engine/text/error.h"

namespace winnow {

/// Refuses a file that a newer Winnow made, and that is therefore not to be taken for a damaged one.
class NewerFormat : public InputError {
public:
    using InputError::InputError;
};

/// A SQLite file as it is, whatever its kind or version; nothing goes to a server. It is created if there is none.
Database sqliteFile(const QString& path);

/// A file's format version, found without upgrading it. Throws InputError if there is no file, or it is of another
/// kind or from a newer Winnow.
int formatOfFile(const QString& path, const Schema& schema);

/// Whether another connection, of any process, has the file open.
bool isOpenElsewhere(const QString& path);

/// What SQLite finds wrong with a file's pages, indexes and references, in sentences. None if it is sound.
QStringList faultsInFile(const QString& path);

/// Moves what its log holds into the file itself, which can then be renamed alone. Closing does that too, but says
/// nothing if it fails. Throws Error.
void makeSelfContained(const Database& file);

} // namespace winnow
