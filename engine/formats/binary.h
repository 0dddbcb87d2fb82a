#pragma once

#include "engine/text/error.h"

#include <QByteArrayView>
#include <QtEndian>

/// Reads little-endian files. Whatever would lie outside the bytes throws an InputError.
namespace winnow::binary {

[[noreturn]] inline void damaged()
{
    throw InputError("The file is damaged or cut short, so some of it may be missing.");
}

inline QByteArrayView slice(QByteArrayView bytes, qint64 at, qint64 size)
{
    if (at < 0 || size < 0 || size > bytes.size() - at)
        damaged();
    return bytes.sliced(at, size);
}

inline QByteArrayView from(QByteArrayView bytes, qint64 at)
{
    return slice(bytes, at, bytes.size() - at);
}

template <typename Number>
Number number(QByteArrayView bytes, qint64 at)
{
    return qFromLittleEndian<Number>(slice(bytes, at, sizeof(Number)).data());
}

// The results are wide and signed, so that sums of them cannot wrap.
inline int u8(QByteArrayView bytes, qint64 at)
{
    return number<quint8>(bytes, at);
}

inline int u16(QByteArrayView bytes, qint64 at)
{
    return number<quint16>(bytes, at);
}

inline qint64 u32(QByteArrayView bytes, qint64 at)
{
    return number<quint32>(bytes, at);
}

/// `count` UTF-16 code units.
inline QString utf16(QByteArrayView bytes, qint64 at, qint64 count)
{
    const QByteArrayView units = slice(bytes, at, count * 2);
    QString text(count, Qt::Uninitialized);
    qFromLittleEndian<quint16>(units.data(), count, text.data());
    return text;
}

} // namespace winnow::binary
