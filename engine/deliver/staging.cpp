#include "engine/deliver/staging.h"

#include "engine/deliver/record.h"
#include "engine/store/copy.h"
#include "engine/text/disk.h"
#include "engine/text/error.h"

#include <QDir>
#include <QRandomGenerator>
#include <QRegularExpression>
#include <QStorageInfo>

#ifdef Q_OS_LINUX
#include <fcntl.h>
#include <unistd.h>
#endif

namespace winnow {
namespace {

const QString stagingSetting = "staging_folder";

QString shown(const QString& path)
{
    return QDir::toNativeSeparators(path);
}

QString destinationOf(const QString& folder)
{
    if (folder.trimmed().isEmpty())
        throw InputError("Name a folder to write to.");
    const QFileInfo about(QDir::cleanPath(QFileInfo(folder).absoluteFilePath()));
    if (!about.exists() && !about.isSymLink())
        return about.filePath();
    QString path = about.canonicalFilePath();
    if (!about.isDir() || !QDir(path).isEmpty(QDir::AllEntries | QDir::NoDotAndDotDot | QDir::Hidden | QDir::System))
        throw InputError(
            QString("%1 is not an empty folder. Name a new one, so that nothing else is delivered with it.")
                .arg(shown(folder)));
    if (QStorageInfo(path).rootPath() == path)
        throw InputError(QString("%1 is a whole drive. Name a new folder inside it.").arg(shown(folder)));
    return path;
}

} // namespace

StagingFolder::StagingFolder(Work& work, const QString& matter, const QString& folder)
    : m_work(work), m_lock(matter + "/produce.lock"), m_folder(destinationOf(folder))
{
    if (!takeLock(m_lock, lockPatience))
        throw InputError("Another production from this matter is being written. Try again when it has finished.");
    clearAway();
    m_path = m_folder + ".unfinished-" + QString::number(QRandomGenerator::global()->generate(), 16);
    setWorkstationSetting(m_work.database(), stagingSetting, m_path);
    m_work.setSettings({{stagingSetting, m_path}});
    if (!QDir().mkpath(m_path))
        throw InputError(QString("Cannot make a folder in %1.").arg(shown(QFileInfo(m_folder).path())));
}

StagingFolder::~StagingFolder()
{
    try {
        clearAway();
    } catch (const Error& error) {
        qWarning("%s The next production will clear away %s.", error.what(), qUtf8Printable(m_path));
    }
}

void StagingFolder::clearAway()
{
    // A matter can come from anyone, so its record alone is no reason to delete a folder.
    static const QRegularExpression ours(R"(\.unfinished-[0-9a-f]{1,8}\z)");
    const QString left = m_work.database().server().isEmpty() ? m_work.setting(stagingSetting)
                                                              : workstationSetting(m_work.database(), stagingSetting);
    // The files go first, since the record needs room on what may be a full disk; the folder, which marks the record
    // as void, goes last.
    const bool isLeft = left.contains(ours) && !QFileInfo(left).isSymLink();
    if (isLeft)
        for (const QFileInfo& entry : QDir(left).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot | QDir::NoSymLinks))
            QDir(entry.filePath()).removeRecursively();
    settleProductions(m_work.database());
    if (isLeft)
        QDir(left).removeRecursively();
}

void StagingFolder::write(const QString& name, QByteArrayView content) const
{
    QFile file(m_path + '/' + name);
    const auto open = [&] { return file.open(QIODevice::WriteOnly | QIODevice::NewOnly | QIODevice::Unbuffered); };
    // Folders are made only within the staging folder: if that has been taken away, the delivery must fail.
    const bool isOpen = open() || (QFileInfo::exists(m_path) && QDir().mkpath(QFileInfo(file).path()) && open());
    const bool isWritten = isOpen && file.write(content.data(), content.size()) == content.size();
    if (isWritten)
        file.close();
    if (!isWritten || file.error() != QFile::NoError)
        throw Error(QString("Cannot write %1: %2. Nothing was produced, and no Bates number was used.")
                        .arg(shown(file.fileName()), causeOfFailure(file)));
}

void StagingFolder::flush() const
{
#ifdef Q_OS_LINUX
    // One call for the whole drive: syncing each file would take longer than writing them all.
    const int folder = ::open(QFile::encodeName(m_path).constData(), O_RDONLY | O_DIRECTORY);
    const int failure = folder >= 0 && ::syncfs(folder) == 0 ? 0 : errno;
    ::close(folder);
    if (failure != 0)
        throw Error(QString("Cannot write %1: %2.").arg(shown(m_path), qt_error_string(failure)));
#endif
}

void StagingFolder::checkTurn() const
{
    if (m_work.setting(stagingSetting) != m_path)
        throw InputError("Another lead began a production while this one was being written. Nothing was produced, and "
                         "no Bates number was used. Try again when theirs has finished.");
}

void StagingFolder::putInPlace()
{
    QDir().rmdir(m_folder);
    if (!QDir().rename(m_path, m_folder))
        throw Error(QString("Cannot make the folder %1. Nothing was produced, and no Bates number was used.")
                        .arg(shown(m_folder)));
}

} // namespace winnow
