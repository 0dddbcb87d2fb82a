#pragma once

#include "engine/store/database.h"

namespace winnow {

/// Where a run of bytes lies among the collection's compressed blocks. Neighbouring originals and texts share a
/// block, since together they compress to a third of what they would alone.
struct Extent {
    qint64 block = 0;
    qint64 offset = 0;
    qint64 size = 0;
};

/// Gathers bytes into blocks. The caller holds the write lock, and flushes before it commits.
class BlockWriter {
public:
    explicit BlockWriter(Database& database);

    Extent append(QByteArrayView bytes);
    void flush();

private:
    Statement m_insert;
    qint64 m_block;
    QByteArray m_pending;
};

/// Reads extents, keeping the last block so that reading in order unpacks each block once.
class BlockReader {
public:
    explicit BlockReader(const Database& database) : m_database(database) {}

    /// Valid until the next call.
    QByteArrayView read(const Extent& extent);

private:
    const Database& m_database;
    qint64 m_block = -1;
    QByteArray m_bytes;
};

} // namespace winnow
