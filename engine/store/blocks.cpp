#include "engine/store/blocks.h"

#include "engine/text/error.h"

#include <zstd.h>

namespace winnow {
namespace {

constexpr qsizetype blockSize = 512 << 10;

QByteArray compress(QByteArrayView bytes)
{
    thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
    QByteArray packed(qsizetype(ZSTD_compressBound(bytes.size())), Qt::Uninitialized);
    const size_t size = ZSTD_compress2(context.get(), packed.data(), packed.size(), bytes.data(), bytes.size());
    if (ZSTD_isError(size))
        throw Error(QString("Cannot compress a document: %1.").arg(ZSTD_getErrorName(size)));
    packed.truncate(qsizetype(size));
    return packed;
}

} // namespace

BlockWriter::BlockWriter(Database& database)
    : m_insert(database.prepare("INSERT INTO blocks (id, size, zstd) VALUES (?, ?, ?)")),
      m_block(database.run("SELECT max(id) FROM blocks").single<qint64>().value_or(0) + 1)
{
}

Extent BlockWriter::append(QByteArrayView bytes)
{
    if (m_pending.size() + bytes.size() > blockSize)
        flush();
    const Extent extent{m_block, m_pending.size(), bytes.size()};
    m_pending.append(bytes);
    return extent;
}

void BlockWriter::flush()
{
    if (m_pending.isEmpty())
        return;
    m_insert.run(m_block++, m_pending.size(), compress(m_pending));
    m_pending.resize(0);
}

QByteArrayView BlockReader::read(const Extent& extent)
{
    if (extent.size == 0)
        return {};
    if (extent.block != m_block) {
        m_block = -1;
        Statement row = m_database.run("SELECT size, zstd FROM blocks WHERE id = ?", extent.block);
        const QByteArray packed = row.next() ? row.bytes(1) : QByteArray();
        m_bytes.resize(packed.isEmpty() ? 0 : row.wideNumber(0));
        if (ZSTD_isError(ZSTD_decompress(m_bytes.data(), m_bytes.size(), packed.data(), packed.size())))
            m_bytes.clear();
    }
    if (extent.offset + extent.size > m_bytes.size())
        throw Error(QString("The collection is damaged: block %1 cannot be read.").arg(extent.block));
    m_block = extent.block;
    return QByteArrayView(m_bytes).sliced(extent.offset, extent.size);
}

} // namespace winnow
