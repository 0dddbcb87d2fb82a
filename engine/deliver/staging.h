#pragma once

#include "engine/store/work.h"

#include <QLockFile>

namespace winnow {

/// A folder beside a delivery's own, in which it is written. The delivery's folder appears whole or not at all, and a
/// matter has one staging folder at a time.
class StagingFolder {
public:
    /// First clears away what an interrupted delivery left. Throws InputError if `folder` is neither new nor empty, or
    /// if the matter is being produced from elsewhere.
    StagingFolder(Work& work, const QString& matter, const QString& folder);
    /// Removes the files and their record, unless they were put in place.
    ~StagingFolder();
    Q_DISABLE_COPY_MOVE(StagingFolder)

    const QString& path() const { return m_path; }
    const QString& destination() const { return m_folder; }

    /// Adds a file, from any thread. Throws Error.
    void write(const QString& name, QByteArrayView content) const;
    /// Returns once the files are on disk.
    void flush() const;
    /// Throws InputError if another of a team's computers has begun a delivery since, which may use the same numbers.
    void checkTurn() const;
    /// Gives the folder its real name. The delivery must have been recorded.
    void putInPlace();

private:
    void clearAway();

    Work& m_work;
    QLockFile m_lock;
    QString m_folder;
    QString m_path;
};

} // namespace winnow
