#include "engine/workbench/matter.h"

#include "engine/store/copy.h"
#include "engine/store/sqlite.h"
#include "engine/text/disk.h"
#include "engine/text/error.h"
#include "engine/workbench/backups.h"

#include <QDir>
#include <QRegularExpression>
#include <QStandardPaths>

namespace winnow {
namespace {

MatterFolder existing(const QString& path)
{
    const MatterFolder folder{QDir(path).absolutePath()};
    if (!folder.holdsMatter())
        throw InputError(QString("There is no matter in %1.").arg(QDir::toNativeSeparators(path)));
    if (QLockFile lock(folder.path + restoreLock); QFile::exists(lock.fileName()) && !takeLock(lock, 0))
        throw InputError("The matter is being restored. Try again when that has finished.");
    backUpBeforeUpgrade(folder);
    return folder;
}

} // namespace

bool MatterFolder::holdsMatter() const
{
    return QFileInfo::exists(work());
}

void createMatter(const QString& path, const MatterSettings& settings)
{
    const QString shown = QDir::toNativeSeparators(path);
    if (!settings.idPrefix.contains(QRegularExpression(R"(\A[A-Za-z0-9_]{1,20}\z)")))
        throw InputError("An id prefix is 1 to 20 letters, digits or underscores.");
    if (!QTimeZone::availableTimeZoneIds().contains(settings.zone.id()))
        throw InputError("That time zone is not known. Use a name such as America/Chicago or UTC.");
    // The work product gets its name last, so an interrupted attempt leaves no matter, and only files to use again.
    const QStringList leftovers{"collection.db*", "work.db.new*"};
    const QDir::Filters everything = QDir::AllEntries | QDir::NoDotAndDotDot;
    if (QDir(path).entryList(everything) != QDir(path).entryList(leftovers, everything))
        throw InputError(QString("%1 already has files in it. A new matter needs a new or empty folder.").arg(shown));
    if (!QDir().mkpath(path) || !QFileInfo(path).isWritable())
        throw InputError(QString("Cannot create a folder that you can write to at %1.").arg(shown));
    QFile::setPermissions(path, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);

    const MatterFolder folder{QDir(path).absolutePath()};
    const Collection collection(folder.collection(), Database::Missing::Create);
    {
        Work work(folder.work() + ".new", Database::Missing::Create);
        work.setSettings({{"name", settings.name.isEmpty() ? QDir(folder.path).dirName() : settings.name},
                          {"id prefix", settings.idPrefix},
                          {"time zone", settings.zone.id()},
                          {"sample", settings.isSample ? "yes" : "no"}});
        makeSelfContained(work.database());
    }
    if (!QFile::rename(folder.work() + ".new", folder.work()))
        throw Error(QString("Cannot finish creating the matter in %1.").arg(shown));
}

Matter::Matter(const QString& path, Work::Log log)
    : m_folder(existing(path)), m_work(m_folder.work(), Database::Missing::Refuse, log),
      m_collection(m_folder.collection()),
      m_settings{m_work.setting("name"), m_work.setting("id prefix"), QTimeZone(m_work.setting("time zone").toUtf8()),
                 m_work.setting("sample") == "yes"}
{
    if (!m_settings.zone.isValid())
        throw Error(
            QString("This computer does not know the matter's time zone, “%1”.").arg(m_work.setting("time zone")));
}

DocumentNumber Matter::numberOf(const QString& id) const
{
    if (const auto number = m_collection.find(id))
        return *number;
    throw InputError(QString("No document has the id “%1”.").arg(id));
}

QString Matter::directory() const
{
    const QString named = m_work.database().server().isEmpty() ? m_work.setting("directory")
                                                               : workstationSetting(m_work.database(), "directory");
    return named.isEmpty() ? userFolder() + "/firm.db" : QDir(m_folder.path).filePath(named);
}

void Matter::setDirectory(const QString& path)
{
    if (m_work.database().server().isEmpty())
        m_work.setSettings({{"directory", path}});
    else
        setWorkstationSetting(m_work.database(), "directory", path);
}

QString userFolder()
{
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/winnow";
}

QString defaultReviewer()
{
    return qEnvironmentVariable("USER", qEnvironmentVariable("USERNAME", QDir::home().dirName()));
}

} // namespace winnow
