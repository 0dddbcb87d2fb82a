#pragma once

#include "engine/store/collection.h"
#include "engine/store/work.h"

#include <QTimeZone>

namespace winnow {

/// Where the parts of a matter lie.
struct MatterFolder {
    QString path;
    int revision = 0; ///< Of the collection. Each has its own derived files, so that none is mixed with another's.

    QString collection() const { return path + "/collection.db"; }
    QString work() const { return path + "/work.db"; }
    /// Held by whatever is changing the collection.
    QString importLock() const { return path + "/import.lock"; }
    /// Everything in it can be built again from the other two.
    QString derived() const
    {
        return path + "/derived" + (revision ? "/revision-" + QString::number(revision) : QString());
    }

    bool holdsMatter() const;
};

struct MatterSettings {
    QString name;
    QString idPrefix = "DOC";
    QTimeZone zone = QTimeZone::utc(); ///< Dates are shown and searched in it.
    bool isSample = false;
};

/// Makes a matter in a new or empty folder that only its owner can read. Throws InputError.
void createMatter(const QString& path, const MatterSettings& settings);

/// An open matter's record. It belongs to the thread that opened it; other threads work from a MatterState.
class Matter {
public:
    /// Throws InputError if the folder holds no matter, or one from a newer Winnow.
    explicit Matter(const QString& path, Work::Log log = Work::Log::Now);

    const MatterFolder& folder() const { return m_folder; }
    const MatterSettings& settings() const { return m_settings; }
    const Collection& collection() const { return m_collection; }
    Work& work() { return m_work; }
    const Work& work() const { return m_work; }

    /// Throws InputError if no document has this id.
    DocumentNumber numberOf(const QString& id) const;

    /// The firm's directory that advises on this matter: the user's own, unless the matter names another.
    QString directory() const;
    void setDirectory(const QString& path);

private:
    MatterFolder m_folder;
    Work m_work;
    Collection m_collection;
    MatterSettings m_settings;
};

/// Where Winnow keeps what belongs to the user and to no one matter.
QString userFolder();

/// The name under which this user's decisions are logged, unless they give another: their login.
QString defaultReviewer();

} // namespace winnow
