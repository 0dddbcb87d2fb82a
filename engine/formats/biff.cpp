#include "engine/formats/biff.h"

#include "engine/formats/binary.h"
#include "engine/formats/extract.h"
#include "engine/formats/office_cipher.h"

namespace winnow {

using namespace binary;

BiffRecord takeBiffRecord(QByteArrayView stream, qint64& at)
{
    constexpr int continuation = 0x3C;
    const auto take = [&] {
        const QByteArrayView data = slice(stream, at + 4, u16(stream, at + 2));
        at += 4 + data.size();
        return data;
    };
    BiffRecord record{at, u16(stream, at), take()};
    while (at + 4 <= stream.size() && u16(stream, at) == continuation)
        record.continued << take();
    return record;
}

BiffStrings::BiffStrings(const BiffRecord& record, qint64 at, int codePage)
    : m_record(record), m_piece(record.data), m_at(at), m_codePage(codePage)
{
}

void BiffStrings::nextPiece()
{
    if (m_next == m_record.continued.size())
        damaged();
    m_piece = m_record.continued[m_next++];
    m_at = 0;
}

qint64 BiffStrings::takeNumber(int size)
{
    qint64 value = 0;
    for (int i = 0; i < size; ++i) {
        while (m_at >= m_piece.size())
            nextPiece();
        value |= qint64(u8(m_piece, m_at++)) << (8 * i);
    }
    return value;
}

void BiffStrings::skip(qint64 count)
{
    for (m_at += count; m_at > m_piece.size();) {
        const qint64 beyond = m_at - m_piece.size();
        nextPiece();
        m_at = beyond;
    }
}

QString BiffStrings::take(int lengthSize)
{
    return takeCharacters(takeNumber(lengthSize));
}

QString BiffStrings::takeCharacters(qint64 count)
{
    if (m_codePage != 0) {
        QByteArray bytes;
        while (bytes.size() < count)
            bytes += char(takeNumber(1));
        return decodeCodePage(bytes, m_codePage);
    }
    if (count == 0 && atEnd())
        return {};
    qint64 flags = takeNumber(1);
    const qint64 runs = flags & 8 ? takeNumber(2) : 0;
    const qint64 phonetics = flags & 4 ? takeNumber(4) : 0;
    QString text;
    while (text.size() < count) {
        if (m_at >= m_piece.size()) // Each piece says anew how wide its characters are.
            flags = takeNumber(1);
        const int width = flags & 1 ? 2 : 1;
        const qint64 here = std::min(count - text.size(), (m_piece.size() - m_at + width - 1) / width);
        text += width == 2 ? utf16(m_piece, m_at, here) : QString::fromLatin1(slice(m_piece, m_at, here));
        m_at += here * width;
    }
    skip(runs * 4 + phonetics);
    return text;
}

bool decryptBiff(QByteArray& stream, const QStringList& passwords)
{
    constexpr int filePass = 0x2F;
    constexpr int tab = 0x85;
    static const QList<int> plain{0x809, filePass, 0x194, 0x195, 0xE1, 0x196, 0x138};

    qint64 at = 0;
    BiffRecord record;
    for (int i = 0; i < 4 && record.type != filePass && at < stream.size(); ++i)
        record = takeBiffRecord(stream, at);
    if (record.type != filePass)
        return true;
    const bool isRc4 = record.data.size() > 6 && u16(record.data, 0) == 1;
    const auto cipher = isRc4 ? OfficeRc4::open(from(record.data, 2), passwords) : std::nullopt;
    if (!cipher)
        return false;

    const QByteArray decrypted = cipher->decryptBlocks(stream, 1024);
    for (; at + 4 <= stream.size(); at += 4 + u16(stream, at + 2)) {
        const int type = u16(stream, at);
        const int kept = type == tab ? 4 : 0;
        if (!plain.contains(type))
            std::ranges::copy(slice(decrypted, at + 4 + kept, u16(stream, at + 2) - kept),
                              stream.data() + at + 4 + kept);
    }
    return true;
}

} // namespace winnow
