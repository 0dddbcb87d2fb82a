#pragma once

#include "engine/text/error.h"

#include <QFile>
#include <span>

namespace winnow {

/// Derived files that are missing, cut short or from another version. The cure is to build them again.
class Stale : public Error {
public:
    using Error::Error;
};

/// The first bytes of a file, mapped into memory.
class MappedFile {
public:
    /// Throws Stale if the file is shorter than `size`.
    MappedFile(const QString& path, qint64 size);

    template <typename T>
    std::span<const T> as() const
    {
        return {reinterpret_cast<const T*>(m_data), size_t(m_size) / sizeof(T)};
    }

private:
    QFile m_file;
    const uchar* m_data = nullptr;
    qint64 m_size;
};

/// Rows of varying length in a pair of append-only files: PATH holds their bytes, and PATH.ends where each one ends.
/// How many rows are complete is recorded elsewhere, so a writer can append while readers hold the earlier rows.
template <typename T>
class Rows {
public:
    Rows(const QString& path, size_t count)
        : m_ends(path + ".ends", qint64(count * sizeof(qint64))), m_data(path, count ? m_ends.as<qint64>().back() : 0)
    {
    }

    size_t size() const { return m_ends.as<qint64>().size(); }
    /// Every row, end to end.
    std::span<const T> all() const { return m_data.as<T>(); }

    std::span<const T> operator[](size_t row) const
    {
        const auto ends = m_ends.as<qint64>();
        const qint64 begin = row ? ends[row - 1] : 0;
        return all().subspan(size_t(begin) / sizeof(T), size_t(ends[row] - begin) / sizeof(T));
    }

private:
    MappedFile m_ends;
    MappedFile m_data;
};

/// Appends to the files of Rows after the first `count` rows, over whatever an interrupted writer left there.
class RowWriter {
public:
    RowWriter(const QString& path, size_t count);

    template <typename Row>
    void append(const Row& row)
    {
        appendBytes(std::as_bytes(std::span(row)));
    }

    /// Puts the rows on disk. Only then may their count be recorded.
    void sync();

private:
    void appendBytes(std::span<const std::byte> bytes);

    QFile m_ends;
    QFile m_data;
    qint64 m_end;
};

} // namespace winnow
