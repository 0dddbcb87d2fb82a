#include "engine/workbench/derived.h"

#include "engine/learn/features.h"
#include "engine/text/disk.h"
#include "engine/text/file.h"
#include "engine/workbench/imported_coding.h"
#include "engine/workbench/seal.h"
#include "engine/workbench/snapshot.h"

#include <QDir>
#include <QElapsedTimer>
#include <QScopeGuard>
#include <future>

namespace winnow {
namespace {

/// Held by whoever extends the features, which those who open the matter during an import do too.
const QString featuresLock = "/features.lock";

class WriteLock {
public:
    explicit WriteLock(const QString& path) : m_file(path) {}

    bool take(int milliseconds = 0) { return takeLock(m_file, milliseconds); }

    void waitFor(const Monitor& monitor)
    {
        while (!take(100)) {
            throwIfStopped(monitor.stop);
            monitor.report({"Waiting for another import to finish"});
        }
    }

private:
    QLockFile m_file;
};

QString historyFile(const MatterFolder& folder)
{
    return folder.derived() + "/history";
}

/// Whether derived/ was built from this collection, as it is or was. A restored backup, for one, may not be.
bool isDerivedFrom(const Collection& collection, const MatterFolder& folder)
{
    QFile file(historyFile(folder));
    return file.open(QIODevice::ReadOnly) && file.size() > 0 && collection.history().startsWith(file.readAll());
}

/// Indexes what the collection has committed, and what it goes on to commit while `importing`.
void extendIndex(const MatterFolder& folder, const Monitor& monitor, const std::atomic<bool>& importing)
{
    QDir().mkpath(folder.derived());
    saveFile(writingMarkOf(folder), {});
    QFile::remove(indexSealOf(folder));
    const Collection collection(folder.collection());
    IndexWriter index(folder.derived());
    if (index.size() > collection.size() || (index.size() > 0 && !isDerivedFrom(collection, folder)))
        throw Stale("The index is of another collection.");

    int published = index.size();
    QElapsedTimer sincePublished;
    sincePublished.start();
    for (bool more = true; more;) {
        more = importing;
        const int size = collection.size();
        if (index.size() < size)
            saveFile(historyFile(folder), collection.history());
        else if (more)
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
        // In batches, since a long read would keep SQLite from recycling its log.
        for (constexpr int batch = 500; index.size() < size;) {
            const int end = std::min(size, index.size() + batch);
            const auto passPurged = [&](DocumentNumber next) {
                while (index.size() < next)
                    index.add({index.size()});
            };
            collection.read(index.size(), end, Collection::Text::With, [&](const Document& document) {
                throwIfStopped(monitor.stop);
                if (!importing)
                    monitor.report({"Indexing", document.number, size});
                passPurged(document.number);
                // Only between families, since others may open what is committed.
                if (index.isFull() && !document.parent)
                    index.commit();
                index.add(document);
            });
            passPurged(end);
        }
        // A matter that was empty, or nearly, can be reviewed long before a large import ends.
        if (more && index.size() >= 2 * published && sincePublished.hasExpired(20'000)) {
            index.commit();
            published = index.size();
            sincePublished.restart();
        }
    }
    index.commit();
}

std::shared_ptr<const Index> withFeatures(std::shared_ptr<const Index> index, const MatterFolder& folder,
                                          const Monitor& monitor)
{
    WriteLock lock(folder.path + featuresLock);
    lock.waitFor(monitor);
    Features::extend(folder.derived(), *index, monitor);
    return index;
}

/// Removes what was derived from earlier revisions of the collection. False if some of it is in use.
bool sweep(const MatterFolder& folder)
{
    bool clean = true;
    if (folder.revision > 0)
        for (const QFileInfo& entry : QDir(MatterFolder{folder.path}.derived())
                                          .entryInfoList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot))
            if (entry != QFileInfo(folder.derived()) &&
                !(entry.isDir() ? QDir(entry.filePath()).removeRecursively() : QFile::remove(entry.filePath())))
                clean = false;
    return clean;
}

/// Notes the collection's revision in `folder`, and finishes any purge. The caller holds the lock.
void settle(MatterFolder& folder, const Monitor& monitor)
{
    Collection collection(folder.collection());
    folder.revision = collection.revision();
    QDir(folder.path + "/spool").removeRecursively(); // Left by an import that was killed.
    if (!hasUnfinishedPurge(collection))
        return;
    const auto erase = [&] {
        if (!sweep(folder))
            throw Error("The old index is still in use. Close the matter and open it again to finish the purge.");
    };
    finishPurges(collection, Work(folder.work()).database(), erase, monitor);
}

void finishWriting(const MatterFolder& folder)
{
    WriteLock lock(folder.path + featuresLock);
    lock.waitFor({});
    sealIndex(folder);
    QFile::remove(writingMarkOf(folder));
}

/// The caller holds the lock. What has no seal, as after a kill, cannot be told from what is damaged, and goes too.
std::shared_ptr<const Index> update(const MatterFolder& folder, const Monitor& monitor,
                                    const std::atomic<bool>& importing)
{
    const auto extend = [&] {
        try {
            extendIndex(folder, monitor, importing);
            sweep(folder);
            auto index = withFeatures(std::make_shared<const Index>(folder.derived()), folder, monitor);
            finishWriting(folder);
            return index;
        } catch (const Cancelled&) {
            finishWriting(folder);
            throw;
        }
    };
    try {
        QFile::remove(writingMarkOf(folder));
        monitor.report({"Checking the index"});
        if (!isIntact(indexSealOf(folder), Scrutiny::Full, monitor.stop))
            throw Stale("The index is damaged.");
        return extend();
    } catch (const Stale&) {
        QDir(folder.derived()).removeRecursively();
        return extend();
    }
}

/// As far as it has been committed; null if there is none that can be used.
std::shared_ptr<const Index> storedIndex(const Collection& collection, const MatterFolder& folder)
{
    try {
        auto index = std::make_shared<const Index>(folder.derived());
        return index->size() == 0 || (index->size() <= collection.size() && isDerivedFrom(collection, folder))
                   ? index
                   : nullptr;
    } catch (const Stale&) {
        return nullptr;
    }
}

/// The lock, and a private folder for the readers, for as long as one import or retry takes.
class Intake {
public:
    Intake(MatterFolder& folder, ReaderSetup& readers, const Monitor& monitor)
        : m_lock(folder.importLock()), m_spool(folder.path + "/spool")
    {
        m_lock.waitFor(monitor);
        settle(folder, monitor);
        QDir().mkpath(m_spool);
        readers.spool = m_spool;
    }
    ~Intake() { QDir(m_spool).removeRecursively(); }
    Q_DISABLE_COPY_MOVE(Intake)

private:
    WriteLock m_lock;
    QString m_spool;
};

bool isInside(const QString& inner, const QString& outer)
{
    const auto real = [](const QString& path) {
        return std::filesystem::weakly_canonical(QFileInfo(path).filesystemAbsoluteFilePath());
    };
    const std::filesystem::path relative = real(inner).lexically_relative(real(outer));
    return !relative.empty() && *relative.begin() != "..";
}

} // namespace

std::shared_ptr<const Index> openIndex(MatterFolder& folder, const Monitor& monitor)
{
    const Collection collection(folder.collection());
    WriteLock lock(folder.importLock());
    for (int patience = 0;; patience = 100) {
        folder.revision = collection.revision();
        const auto stored = [&] { return hasUnfinishedPurge(collection) ? nullptr : storedIndex(collection, folder); };
        auto index = isIntact(indexSealOf(folder)) ? stored() : nullptr;
        if (index && index->size() == collection.size() && Features::storedIn(folder.derived()) == index->size())
            return index;
        if (lock.take(patience))
            break;
        if (!index && QFile::exists(writingMarkOf(folder)))
            index = stored();
        if (index && index->size() > 0) {
            monitor.report({"Opening what another import has indexed so far"});
            return withFeatures(std::move(index), folder, monitor);
        }
        throwIfStopped(monitor.stop);
        monitor.report({"Waiting for another import to finish"});
    }
    settle(folder, monitor);
    return update(folder, monitor, false);
}

bool isBehind(const MatterFolder& folder, int size, const Collection& collection)
{
    if (collection.revision() == folder.revision && collection.size() == size)
        return false;
    if (WriteLock(folder.importLock()).take())
        return true;
    try {
        return collection.revision() == folder.revision && QFile::exists(writingMarkOf(folder)) &&
               Postings(folder.derived() + "/postings").size().documents > 2 * size;
    } catch (const Stale&) {
        return false;
    }
}

ImportResult importInto(const QString& path, const MatterSettings& settings, const ImportRequest& request,
                        const Monitor& monitor)
{
    for (const QString& source : request.paths)
        if (QFileInfo(source).isDir() && isInside(path, source))
            throw InputError(QString("The matter cannot be inside %1, the folder that it imports.")
                                 .arg(QDir::toNativeSeparators(source)));
    MatterFolder folder{QDir(path).absolutePath()};
    const MatterSettings used = folder.holdsMatter() ? Matter(path).settings() : settings;
    ImportRequest whole = request;
    if (QStringList paths = request.paths; !takeLoadFiles(paths, request.load).isEmpty())
        whole.load.fields = fieldsForImport(folder);
    ImportPlan plan = planImport(whole, used.zone, monitor);
    if (!folder.holdsMatter())
        createMatter(path, used);

    std::optional<Intake> intake(std::in_place, folder, plan.readers, monitor);
    Collection collection(folder.collection());
    std::atomic<bool> importing = true;
    std::future indexed = std::async(std::launch::async, [&] { update(folder, monitor, importing); });
    ImportResult result;
    {
        const QScopeGuard finished([&] { importing = false; });
        result = runImport(plan, collection, used.idPrefix, monitor);
    }
    result.notices += recordImportedCoding(folder, collection, plan.loadFiles);
    try {
        indexed.get();
        if (std::exchange(folder.revision, collection.revision()) != collection.revision()) // It filled in old rows.
            update(folder, monitor, false);
        intake.reset(); // Opening a snapshot may need its lock.
        if (!result.cancelled) {
            const Snapshot snapshot(folder, monitor);
            snapshot.structure(monitor);
            snapshot.prepare(monitor.stop);
        }
    } catch (const Cancelled&) {
        result.cancelled = true;
    }
    return result;
}

RetryResult retryIn(const QString& path, RetryRequest request, const Monitor& monitor)
{
    const Matter matter(path);
    MatterFolder folder = matter.folder();
    const Intake intake(folder, request.readers, monitor);
    Collection collection(folder.collection());
    RetryResult result = runRetry(request, collection, matter.settings().idPrefix, monitor);
    folder.revision = collection.revision();
    try {
        update(folder, monitor, false);
    } catch (const Cancelled&) {
        result.cancelled = true;
    }
    return result;
}

PurgeEffect purgeFrom(const QString& path, int import, const QString& reviewer, const QString& reason,
                      const Monitor& monitor)
{
    if (reason.trimmed().isEmpty())
        throw InputError("A purge needs a reason, for the audit trail.");
    MatterFolder folder = Matter(path).folder();
    WriteLock lock(folder.importLock());
    lock.waitFor(monitor);
    monitor.report({"Purging"});
    Collection collection(folder.collection());
    PurgeEffect effect = purgeImport(collection, import, reviewer, reason.trimmed());
    settle(folder, monitor);
    update(folder, monitor, false);
    return effect;
}

} // namespace winnow
