#include "engine/formats/compressed_rtf.h"

#include "engine/formats/mapi.h"

namespace winnow {

ExpandedRtf expandRtf(QByteArrayView compressed)
{
    constexpr qsizetype headerSize = 16;
    constexpr qsizetype window = 4096;
    // What the format's dictionary holds at the start.
    constexpr QByteArrayView primer =
        R"({\rtf1\ansi\mac\deff0\deftab720{\fonttbl;}{\f0\fnil \froman \fswiss \fmodern \fscript \fdecor MS Sans )"
        R"(SerifSymbolArialTimes New RomanCourier{\colortbl\red0\green0\blue0)"
        "\r\n"
        R"(\par \pard\plain\f0\fs20\b\i\u\tab\tx)";
    static_assert(primer.size() == 207);

    if (compressed.size() < headerSize)
        return {};
    const qsizetype stated = littleEndianAt<quint32>(compressed, 4);
    const QByteArrayView method = compressed.sliced(8, 4);
    const QByteArrayView data = compressed.sliced(headerSize);
    if (method == "MELA") // Some writers count the header in the size.
        return {data.toByteArray(), data.size() + headerSize >= stated};
    if (method != "LZFu")
        return {};

    QByteArray written = primer.toByteArray();
    bool ended = false;
    for (qsizetype at = 0; at < data.size() && !ended;) {
        const auto references = uchar(data[at++]);
        for (int bit = 0; bit < 8 && at < data.size() && !ended; ++bit) {
            if ((references >> bit & 1) == 0) {
                written += data[at++];
                continue;
            }
            const int reference = qbswap(littleEndianAt<quint16>(data, at));
            at += 2;
            const qsizetype distance = (written.size() + window - (reference >> 4)) % window;
            ended = distance == 0 || distance > written.size() || at > data.size();
            for (int left = (reference & 15) + 2; left > 0 && !ended; --left)
                written += written.at(written.size() - distance);
        }
    }
    written.remove(0, primer.size());
    return {written, written.size() >= stated};
}

} // namespace winnow
