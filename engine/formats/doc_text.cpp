#include "engine/formats/doc_text.h"

#include "engine/formats/binary.h"
#include "engine/formats/extract.h"

#include <algorithm>

namespace winnow {
namespace {

using namespace binary;
using MarkedRun = DocText::MarkedRun;

QStringList readRevisers(QByteArrayView table)
{
    QStringList names;
    for (qint64 at = 6; at + 2 <= table.size() && u16(table, 0) == 0xFFFF;
         at += 2 + names.last().size() * 2 + u16(table, 4))
        names << utf16(table, at + 2, u16(table, at));
    return names;
}

RunMarks marksOf(QByteArrayView properties, const QStringList& revisers)
{
    enum { Deleted = 0x0800, Inserted = 0x0801, Hidden = 0x083C, Inserter = 0x4804, Deleter = 0x4863 };
    static constexpr int sizes[] = {1, 1, 2, 4, 2, 2, 0, 3};
    RunMarks marks;
    QString deleter;
    for (qint64 at = 0; at + 3 <= properties.size();) {
        const int code = u16(properties, at);
        const int value = u8(properties, at + 2);
        if (code == Deleted || code == Inserted || code == Hidden)
            (code == Deleted ? marks.deleted : code == Inserted ? marks.inserted : marks.hidden) = value & 1;
        else if (code == Inserter || code == Deleter)
            (code == Inserter ? marks.author : deleter) = revisers.value(u16(properties, at + 2));
        at += 2 + (sizes[code >> 13] ? sizes[code >> 13] : 1 + value);
    }
    if (marks.deleted && !deleter.isEmpty())
        marks.author = deleter;
    return marks;
}

/// The marked runs, by their offsets in the file.
QList<MarkedRun> readRuns(QByteArrayView document, QByteArrayView table)
{
    constexpr int pageSize = 512;
    const QStringList revisers = readRevisers(docTable(document, table, DocTable::Revisers));
    const QByteArrayView pages = docTable(document, table, DocTable::Runs);
    const qint64 count = (pages.size() - 4) / 8;
    QList<MarkedRun> runs;
    for (qint64 i = 0; i < count; ++i) {
        const QByteArrayView page = slice(document, (u32(pages, 4 * (count + 1 + i)) & 0x3FFFFF) * pageSize, pageSize);
        const int held = u8(page, pageSize - 1);
        for (int run = 0; run < held; ++run) {
            const int at = 2 * u8(page, 4 * (held + 1) + run);
            const RunMarks marks = at ? marksOf(slice(page, at + 1, u8(page, at)), revisers) : RunMarks();
            const qint64 start = std::max<qint64>(u32(page, 4 * run), runs.isEmpty() ? 0 : runs.last().end);
            if ((marks.hidden || marks.inserted || marks.deleted) && start < u32(page, 4 * run + 4))
                runs.push_back({start, u32(page, 4 * run + 4), marks});
        }
    }
    return runs;
}

/// Visits the place in the file and the length of each piece of the text.
void visitPieces(QByteArrayView list, const std::function<void(qint64 place, qint64 length)>& visit)
{
    qint64 at = 0;
    while (u8(list, at) == 1)
        at += 3 + u16(list, at + 1);
    const QByteArrayView pieces = slice(list, at + 5, u32(list, at + 1));
    const qint64 count = (pieces.size() - 4) / 12;
    for (qint64 i = 0; i < count; ++i) {
        if (u32(pieces, 4 * i + 4) > Prose::limit)
            damaged();
        visit(u32(pieces, 4 * (count + 1) + 8 * i + 2), u32(pieces, 4 * i + 4) - u32(pieces, 4 * i));
    }
}

/// One character for each byte, which the positions of everything else rely on.
QString widened(QByteArrayView bytes)
{
    static const QStringView windows = u"€ ‚ƒ„…†‡ˆ‰Š‹Œ Ž  ‘’“”•–—˜™š›œ žŸ";
    QString text = QString::fromLatin1(bytes);
    for (QChar& c : text)
        if (c.unicode() >= 0x80 && c.unicode() < 0xA0)
            c = windows[c.unicode() - 0x80];
    return text;
}

} // namespace

QByteArrayView docTable(QByteArrayView document, QByteArrayView table, DocTable which)
{
    const int at = 0x9A + 8 * int(which);
    return u32(document, at + 4) == 0 ? QByteArrayView() : slice(table, u32(document, at), u32(document, at + 4));
}

void readDocText(QByteArrayView document, QByteArrayView table, DocText& text)
{
    constexpr qint64 narrow = 1 << 30;
    struct Piece {
        qint64 offset, start, length;
        int width;
    };
    QList<Piece> pieces;
    visitPieces(docTable(document, table, DocTable::Pieces), [&](qint64 place, qint64 length) {
        pieces.push_back(
            {place & narrow ? (place & ~narrow) / 2 : place, text.characters.size(), length, place & narrow ? 1 : 2});
        const qint64 offset = pieces.last().offset;
        text.characters += place & narrow ? widened(slice(document, offset, length)) : utf16(document, offset, length);
    });

    const QList<MarkedRun> runs = readRuns(document, table);
    for (const auto& [offset, start, length, width] : std::as_const(pieces))
        for (auto run = std::ranges::upper_bound(runs, offset, {}, &MarkedRun::end);
             run != runs.end() && run->start < offset + length * width; ++run)
            text.runs.push_back({start + std::max<qint64>(0, run->start - offset) / width,
                                 start + std::min(length, (run->end - offset) / width), run->marks});
}

void readEarlyDocText(QByteArrayView document, DocText& text)
{
    constexpr int savedFast = 4;
    QByteArray bytes;
    if (u16(document, 0x0A) & savedFast)
        visitPieces(slice(document, u32(document, 0x160), u32(document, 0x164)),
                    [&](qint64 place, qint64 length) { bytes += slice(document, place, length); });
    else
        bytes += slice(document, u32(document, 0x18), u32(document, 0x1C) - u32(document, 0x18));
    // The file does not name its code page, so that is detected.
    text.characters = decodeCodePage(bytes, u16(document, 0x14) == 256 ? 10000 : 0).replace(u'\n', u'\r');
}

} // namespace winnow
