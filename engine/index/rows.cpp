#include "engine/index/rows.h"

#include <QDir>

#ifdef Q_OS_WIN
#include <io.h>
#define fsync _commit
#else
#include <unistd.h>
#endif

namespace winnow {
namespace {

void check(bool succeeded, const QFile& file)
{
    if (!succeeded)
        throw Error(QString("Cannot use %1: %2.").arg(QDir::toNativeSeparators(file.fileName()), file.errorString()));
}

} // namespace

MappedFile::MappedFile(const QString& path, qint64 size) : m_file(path), m_size(size)
{
    if (size == 0)
        return;
    if (size < 0 || m_file.size() < size)
        throw Stale(QString("%1 is incomplete.").arg(QDir::toNativeSeparators(path)));
    check(m_file.open(QIODevice::ReadOnly), m_file);
    m_data = m_file.map(0, size);
    check(m_data != nullptr, m_file);
}

RowWriter::RowWriter(const QString& path, size_t count)
    : m_ends(path + ".ends"), m_data(path), m_end(std::ssize(Rows<char>(path, count).all()))
{
    check(m_ends.open(QIODevice::ReadWrite) && m_ends.seek(qint64(count) * qint64(sizeof m_end)), m_ends);
    check(m_data.open(QIODevice::ReadWrite) && m_data.seek(m_end), m_data);
}

void RowWriter::appendBytes(std::span<const std::byte> bytes)
{
    const qint64 size = std::ssize(bytes);
    m_end += size;
    check(size == 0 || m_data.write(reinterpret_cast<const char*>(bytes.data()), size) == size, m_data);
    check(m_ends.write(reinterpret_cast<const char*>(&m_end), sizeof m_end) == sizeof m_end, m_ends);
}

void RowWriter::sync()
{
    for (QFile* file : {&m_data, &m_ends})
        check(file->flush() && fsync(file->handle()) == 0, *file);
}

} // namespace winnow
