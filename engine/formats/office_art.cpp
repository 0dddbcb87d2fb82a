#include "engine/formats/office_art.h"

#include "engine/formats/binary.h"
#include "engine/text/package.h"

#include <QScopeGuard>
#include <array>

#define ZLIB_CONST
#include <zlib.h>

namespace winnow {
namespace {

using namespace binary;

/// Whether a record of this type and instance is a picture. Each kind has two instances, the odd one with a second id.
bool isPicture(int type, int instance)
{
    static const QHash<int, int> instances{{0xF01A, 0x3D4}, {0xF01B, 0x216}, {0xF01D, 0x46A},
                                           {0xF01E, 0x6E0}, {0xF01F, 0x7A8}, {0xF029, 0x6E4}};
    const bool isCmykJpeg = (type == 0xF01D || type == 0xF02A) && (instance & ~1) == 0x6E2;
    return isCmykJpeg || instances.value(type, -1) == (instance & ~1);
}

/// A BMP file of a bitmap that lacks the file's header.
QByteArray bitmapFile(QByteArrayView header, QByteArrayView pixels)
{
    QByteArray file = QByteArray("BM").leftJustified(14, 0);
    qToLittleEndian(quint32(14 + header.size() + pixels.size()), file.data() + 2);
    qToLittleEndian(quint32(14 + header.size()), file.data() + 10);
    return file.append(header).append(pixels);
}

QByteArray bitmapFile(QByteArrayView bitmap)
{
    const int depth = u16(bitmap, 14);
    const qint64 colours = u32(bitmap, 32) > 0 ? u32(bitmap, 32) : depth <= 8 ? 1 << depth : 0;
    const qint64 start = u32(bitmap, 0) + colours * 4;
    return bitmapFile(slice(bitmap, 0, start), from(bitmap, start));
}

QByteArray pictureOf(int type, int instance, QByteArrayView data)
{
    const QByteArrayView rest = from(data, instance & 1 ? 32 : 16);
    if (type == 0xF01A || type == 0xF01B)
        return u8(rest, 32) == 0 ? inflated(from(rest, 34)) : from(rest, 34).toByteArray();
    return type == 0xF01F ? bitmapFile(from(rest, 1)) : from(rest, 1).toByteArray();
}

/// The text in a table of a shape's properties. Values of any length follow the table, in its order.
QString wordArtOf(int count, QByteArrayView data)
{
    constexpr int textProperty = 0xC0;
    for (qint64 i = 0, at = count * 6; i < count && at <= data.size(); ++i) {
        const int id = u16(data, i * 6);
        const qint64 size = id & 0x8000 ? u32(data, i * 6 + 2) : 0;
        if ((id & 0x3FFF) == textProperty && at + size <= data.size())
            return utf16(data, at, size / 2);
        at += size;
    }
    return {};
}

/// Metafiles draw text in pieces. Those on one baseline make a line.
struct Drawn {
    Prose& words;
    qint64 baseline = 0;

    void add(qint64 y, const QString& text)
    {
        if (std::exchange(baseline, y) != y)
            words.endLine();
        else if (text.size() > 1)
            words.add(u" ");
        words.add(text);
    }
};

void readEmfRecord(QByteArrayView record, Extract& extract, Drawn& drawn)
{
    enum { StretchBitmap = 81, NarrowText = 83, WideText = 84 };
    constexpr int glyphsOnly = 0x10;
    const qint64 type = u32(record, 0);
    if (type == WideText && !(u32(record, 52) & glyphsOnly) && u32(record, 44) > 0)
        drawn.add(u32(record, 40), utf16(record, u32(record, 48), u32(record, 44)));
    else if (type == NarrowText)
        drawn.add(u32(record, 40), decodeCodePage(slice(record, u32(record, 48), u32(record, 44)), 1252));
    else if (type == StretchBitmap && u32(record, 60) > 0)
        extract.pictures << bitmapFile(slice(record, u32(record, 48), u32(record, 52)),
                                       slice(record, u32(record, 56), u32(record, 60)));
}

void readWmfRecord(QByteArrayView record, Extract& extract, Drawn& drawn)
{
    enum { Text = 0x521, BoxedText = 0xA32, StretchBitmap = 0xF43 };
    const int type = u16(record, 4);
    if (type == Text)
        drawn.add(u16(record, 8 + ((u16(record, 6) + 1) & ~1)), decodeCodePage(slice(record, 8, u16(record, 6)), 1252));
    else if (type == BoxedText && u16(record, 10) > 0)
        drawn.add(u16(record, 6), decodeCodePage(slice(record, u16(record, 12) & 6 ? 22 : 14, u16(record, 10)), 1252));
    else if (type == StretchBitmap)
        extract.pictures << bitmapFile(from(record, 28));
}

bool isEmf(QByteArrayView bytes)
{
    return bytes.size() > 88 && u32(bytes, 0) == 1 && slice(bytes, 40, 4) == " EMF";
}

constexpr qint64 placeableWmf = 0x9AC6CDD7;

} // namespace

void readOfficeArt(QByteArrayView bytes, Extract& extract, Prose& wordArt)
{
    constexpr int properties = 0xF00B;
    QStringList seen;
    for (qint64 at = 0; at + 8 <= bytes.size(); ++at) {
        if (uchar(bytes[at + 3]) != 0xF0 || u32(bytes, at + 4) > bytes.size() - at - 8)
            continue;
        const int version = u16(bytes, at) & 15;
        const int instance = u16(bytes, at) >> 4;
        const int type = u16(bytes, at + 2);
        const QByteArrayView data = slice(bytes, at + 8, u32(bytes, at + 4));
        if (version == 0 && isPicture(type, instance)) {
            extract.attempt([&] { extract.pictures << pictureOf(type, instance, data); });
            at += 7 + data.size();
        } else if (version == 3 && type == properties) {
            seen << wordArtOf(instance, data);
        }
    }
    seen.removeDuplicates();
    for (const QString& text : std::as_const(seen))
        wordArt.addBlock(Prose(text));
}

QByteArray inflated(QByteArrayView bytes)
{
    z_stream stream{.next_in = reinterpret_cast<const Bytef*>(bytes.data()), .avail_in = uInt(bytes.size())};
    constexpr int eitherHeader = 32;
    if (inflateInit2(&stream, MAX_WBITS + eitherHeader) != Z_OK)
        throw Error("There is not enough memory to unpack part of the file.");
    const auto end = qScopeGuard([&] { inflateEnd(&stream); });
    QByteArray plain;
    std::array<char, 1 << 15> buffer{};
    for (int status = Z_OK; status == Z_OK;) {
        stream.next_out = reinterpret_cast<Bytef*>(buffer.data());
        stream.avail_out = buffer.size();
        status = inflate(&stream, Z_NO_FLUSH);
        plain.append(buffer.data(), qsizetype(buffer.size() - stream.avail_out));
        if (plain.size() > OfficePackage::sizeLimit)
            throw TooLargeToRead(QString("Part of it unpacks to more than %1 MB.").arg(OfficePackage::sizeLimit >> 20));
    }
    return plain;
}

bool isMetafile(QByteArrayView bytes)
{
    return isEmf(bytes) || (bytes.size() > 40 &&
                            (u32(bytes, 0) == placeableWmf || (u32(bytes, 0) == 0x90001 && u16(bytes, 4) == 0x300)));
}

void readMetafile(QByteArrayView bytes, Extract& extract, Prose& words)
{
    Drawn drawn{words};
    const bool emf = isEmf(bytes);
    for (qint64 at = emf ? 0 : u32(bytes, 0) == placeableWmf ? 40 : 18; at + 8 <= bytes.size();) {
        const qint64 size = emf ? u32(bytes, at + 4) : u32(bytes, at) * 2;
        if (size < 6 || (!emf && u16(bytes, at + 4) == 0))
            break;
        (emf ? readEmfRecord : readWmfRecord)(slice(bytes, at, size), extract, drawn);
        at += size;
    }
    words.endParagraph();
}

} // namespace winnow
