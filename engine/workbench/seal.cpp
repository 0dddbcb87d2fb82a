#include "engine/workbench/seal.h"

#include "engine/text/error.h"
#include "engine/text/file.h"

#include <QDir>
#include <QDirIterator>
#include <xxhash.h>

namespace winnow {
namespace {

const QString keptMark = ".kept";
constexpr qint64 smallFile = 2 << 20;
constexpr int checksumLength = 16;

QByteArray inHex(XXH64_hash_t hash)
{
    return QByteArray::number(quint64(hash), 16).rightJustified(checksumLength, '0');
}

QByteArray checksumOf(QByteArrayView content, QByteArrayView key = {})
{
    return inHex(
        XXH3_64bits_withSeed(content.data(), size_t(content.size()), XXH3_64bits(key.data(), size_t(key.size()))));
}

void saveChecked(const QString& path, const QByteArray& key, const QByteArray& content)
{
    saveFile(path, checksumOf(content, key) + '\n' + content);
}

QByteArray readChecked(const QString& path, const QByteArray& key)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return {};
    const QByteArray checksum = file.read(checksumLength + 1);
    const QByteArray content = file.readAll();
    return checksum == checksumOf(content, key) + '\n' ? content : QByteArray();
}

/// No program can write to a file, or put another in its place, and leave this as it was.
QByteArray stampOf(const QFileInfo& file)
{
    return QByteArray::number(file.size()) + ':' + QByteArray::number(file.metadataChangeTime().toMSecsSinceEpoch());
}

} // namespace

QByteArray checksumOfFile(const QString& path, const std::stop_token& stop)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly | QIODevice::Unbuffered))
        return {};
    const std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> state(XXH3_createState(), XXH3_freeState);
    if (!state)
        throw std::bad_alloc();
    XXH3_64bits_reset(state.get());
    QByteArray piece(256 << 10, Qt::Uninitialized);
    while (const qint64 size = file.read(piece.data(), piece.size())) {
        if (size < 0)
            return {};
        throwIfStopped(stop);
        XXH3_64bits_update(state.get(), piece.constData(), size_t(size));
    }
    return inHex(XXH3_64bits_digest(state.get()));
}

void writeSeal(const QString& seal, const QStringList& files)
{
    const QDir folder = QFileInfo(seal).dir();
    QByteArray lines;
    for (const QString& file : files) {
        const QByteArray stamp = stampOf(QFileInfo(file));
        lines += checksumOfFile(file) + ' ' + stamp + ' ' + folder.relativeFilePath(file).toUtf8().toPercentEncoding() +
                 '\n';
    }
    saveChecked(seal, {}, lines);
}

bool isIntact(const QString& seal, Scrutiny scrutiny, const std::stop_token& stop)
{
    const QDir folder = QFileInfo(seal).dir();
    return std::ranges::all_of(readChecked(seal, {}).trimmed().split('\n'), [&](const QByteArray& line) {
        const QByteArrayList parts = line.split(' ');
        if (parts.size() != 3)
            return false;
        const QFileInfo file(folder, QString::fromUtf8(QByteArray::fromPercentEncoding(parts[2])));
        if (scrutiny != Scrutiny::Full && stampOf(file) != parts[1])
            return false;
        const bool isRead = scrutiny == Scrutiny::Full || (scrutiny == Scrutiny::Opening && file.size() <= smallFile);
        return !isRead || checksumOfFile(file.filePath(), stop) == parts[0];
    });
}

QString indexSealOf(const MatterFolder& folder)
{
    return folder.derived() + "/index.seal";
}

QString writingMarkOf(const MatterFolder& folder)
{
    return folder.derived() + "/writing" + keptMark;
}

void sealIndex(const MatterFolder& folder)
{
    QStringList files;
    for (QDirIterator entry(folder.derived(), QDir::Files, QDirIterator::Subdirectories); entry.hasNext();)
        if (const QString file = entry.next();
            !file.mid(folder.derived().size()).contains(keptMark) && !file.startsWith(indexSealOf(folder)))
            files << file;
    writeSeal(indexSealOf(folder), files);
}

bool verifyDerived(const MatterFolder& folder, const std::stop_token& stop)
{
    bool allHeld = true;
    for (const QFileInfo& entry : QDir(folder.derived()).entryInfoList({"*.seal"}, QDir::Files)) {
        const QString seal = entry.filePath();
        const QByteArray before = readChecked(seal, {});
        // A writer takes the seal away before it changes anything, so one that is still there speaks of damage.
        if (!isIntact(seal, Scrutiny::Full, stop) && readChecked(seal, {}) == before && QFile::remove(seal))
            allHeld = false;
    }
    return allHeld;
}

void keepDerived(const MatterFolder& folder, const QString& name, const QByteArray& key, const QByteArray& content)
{
    saveChecked(folder.derived() + '/' + name + keptMark, key, content);
}

QByteArray keptDerived(const MatterFolder& folder, const QString& name, const QByteArray& key)
{
    return readChecked(folder.derived() + '/' + name + keptMark, key);
}

} // namespace winnow
