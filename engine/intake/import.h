#pragma once

#include "engine/intake/load_file.h"
#include "engine/intake/sources.h"
#include "engine/store/collection.h"

namespace winnow {

struct ImportRequest {
    QStringList paths; ///< Folders, files and load files.
    QString custodian; ///< Empty to take custodians from the folders' names, or from the load file.
    DateOrder dateOrder = DateOrder::Unknown;
    QStringList passwords; ///< To try on whatever is encrypted. They are never stored.
    LoadOptions load;
};

/// The processes that read files, and their limits.
struct ReaderSetup {
    QString program = "winnow-reader";
    int processes = 0;    ///< 0 for one to each processor, up to eight.
    int patience = 60;    ///< Seconds without a sign of progress, besides one for each MB of the item.
    int megabytes = 4096; ///< Of memory, for each process.
    QString spool;        ///< A private folder for archives and mailboxes that are too large to unpack in memory.
};

/// Everything that an import will take in, found and checked before anything is stored.
struct ImportPlan {
    QString description;
    std::vector<SourceFile> files;
    std::vector<LoadFile> loadFiles;
    QString custodian; ///< As the request names it. It is added even to files that were imported before.
    QStringList passwords;
    ReaderSetup readers;
};

struct ImportResult {
    Tally added;
    int known = 0; ///< Files and rows that an earlier import had already taken in.
    bool cancelled = false;
    QStringList notices;
    int containers = 0;
    int import = 0; ///< Its number among the matter's imports.
};

/// A sentence or two that accounts for every item.
QString describe(const ImportResult& result);

/// Throws InputError if a path does not exist or a load file is malformed.
ImportPlan planImport(const ImportRequest& request, const QTimeZone& zone, const Monitor& monitor);

/// Stores what is new. Stopping keeps what was read so far, and running the plan again adds the rest.
/// Throws InputError, having stored nothing, if a load file gives an id that another document has.
ImportResult runImport(const ImportPlan& plan, Collection& collection, const QString& idPrefix, const Monitor& monitor);

} // namespace winnow
