#include "engine/workbench/derived.h"

#include "engine/learn/features.h"
#include "engine/text/file.h"

#include <QDir>
#include <QLockFile>
#include <future>

namespace winnow {
namespace {

/// Held by whoever writes the collection or derived/, in any process.
class WriteLock {
public:
    WriteLock(const MatterFolder& folder, const Monitor& monitor) : m_file(folder.path + "/import.lock")
    {
        // An old file is cleared away only if no process has it locked: one left by a power cut or another computer.
        while (!m_file.tryLock(100)) {
            if (m_file.error() != QLockFile::LockFailedError)
                throw Error(QString("Cannot write to %1.").arg(QDir::toNativeSeparators(folder.path)));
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
    const Collection collection(folder.collection());
    IndexWriter index(folder.derived());
    if (index.size() > collection.size() || (index.size() > 0 && !isDerivedFrom(collection, folder)))
        throw Stale("The index is of another collection.");

    for (bool more = true; more;) {
        more = importing;
        const int size = collection.size();
        if (index.size() < size)
            saveFile(historyFile(folder), collection.history());
        else if (more)
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
        // In batches, since a long read would keep SQLite from recycling its log.
        for (constexpr int batch = 500; index.size() < size;)
            collection.read(index.size(), std::min(size, index.size() + batch), Collection::Text::With,
                            [&](const Document& document) {
                                throwIfStopped(monitor.stop);
                                if (!importing)
                                    monitor.report({"Indexing", document.number, size});
                                index.add(document);
                                if (index.isFull())
                                    index.commit();
                            });
    }
    index.commit();
}

/// The caller holds the lock.
std::shared_ptr<const Index> update(const MatterFolder& folder, const Monitor& monitor,
                                    const std::atomic<bool>& importing)
{
    const auto extend = [&] {
        extendIndex(folder, monitor, importing);
        auto index = std::make_shared<const Index>(folder.derived());
        Features::extend(folder.derived(), *index, monitor);
        return index;
    };
    try {
        return extend();
    } catch (const Stale&) {
        QDir(folder.derived()).removeRecursively();
        return extend();
    }
}

std::shared_ptr<const Index> indexIfComplete(const MatterFolder& folder)
{
    const Collection collection(folder.collection());
    const int size = collection.size();
    if (size > 0 && !isDerivedFrom(collection, folder))
        return nullptr;
    try {
        auto index = std::make_shared<const Index>(folder.derived());
        return index->size() == size && Features::storedIn(folder.derived()) == size ? index : nullptr;
    } catch (const Stale&) {
        return nullptr;
    }
}

bool isInside(const QString& inner, const QString& outer)
{
    const auto real = [](const QString& path) {
        return std::filesystem::weakly_canonical(QFileInfo(path).filesystemAbsoluteFilePath());
    };
    const std::filesystem::path relative = real(inner).lexically_relative(real(outer));
    return !relative.empty() && *relative.begin() != "..";
}

} // namespace

std::shared_ptr<const Index> openIndex(const MatterFolder& folder, const Monitor& monitor)
{
    if (auto index = indexIfComplete(folder))
        return index;
    const WriteLock lock(folder, monitor);
    return update(folder, monitor, false);
}

ImportResult importInto(const QString& path, const MatterSettings& settings, const ImportRequest& request,
                        const Monitor& monitor)
{
    for (const QString& source : request.paths)
        if (QFileInfo(source).isDir() && isInside(path, source))
            throw InputError(QString("The matter cannot be inside %1, the folder that it imports.")
                                 .arg(QDir::toNativeSeparators(source)));
    const MatterFolder folder{QDir(path).absolutePath()};
    const MatterSettings used = folder.holdsMatter() ? Matter(path).settings() : settings;
    const ImportPlan plan = planImport(request, used.zone, monitor);
    if (!folder.holdsMatter())
        createMatter(path, used);

    const WriteLock lock(folder, monitor);
    Collection collection(folder.collection());
    std::atomic<bool> importing = true;
    std::future indexed = std::async(std::launch::async, [&] { update(folder, monitor, importing); });
    ImportResult result;
    {
        const QScopeGuard finished([&] { importing = false; });
        result = runImport(plan, collection, used.idPrefix, monitor);
    }
    try {
        indexed.get();
    } catch (const Cancelled&) {
        result.cancelled = true;
    }
    return result;
}

} // namespace winnow
