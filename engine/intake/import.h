#pragma once

#include "engine/intake/load_file.h"
#include "engine/intake/sources.h"

namespace winnow {

struct ImportRequest {
    QStringList paths; ///< Folders, files and CSV load files.
    QString custodian; ///< Empty to take custodians from the folders' names, or from the load file.
    DateOrder dateOrder = DateOrder::Unknown;
};

/// Everything that an import will take in, found and checked before anything is stored.
struct ImportPlan {
    QString description;
    std::vector<SourceFile> files;
    std::vector<LoadFile> loadFiles;
    QString custodian; ///< As the request names it. It is added even to files that were imported before.
};

struct ImportResult {
    Tally added;
    int known = 0; ///< Files and rows that an earlier import had already taken in.
    bool cancelled = false;
    QStringList notices;
};

/// A sentence or two that accounts for every item.
QString describe(const ImportResult& result);

/// Throws InputError if a path does not exist or a load file is malformed.
ImportPlan planImport(const ImportRequest& request, const QTimeZone& zone, const Monitor& monitor);

/// Stores what is new. Stopping keeps what was read so far, and running the plan again adds the rest.
/// Throws InputError, having stored nothing, if a load file gives an id that another document has.
ImportResult runImport(const ImportPlan& plan, Collection& collection, const QString& idPrefix, const Monitor& monitor);

} // namespace winnow
