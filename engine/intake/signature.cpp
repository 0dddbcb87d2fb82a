#include "engine/intake/signature.h"

#include <QByteArray>
#include <numeric>

namespace winnow {
namespace {

/// The oldest tar files have no mark, but every header holds the sum of its own bytes.
bool isTarHeader(QByteArrayView start)
{
    if (start.size() < signatureLength)
        return false;
    const auto sum = [](QByteArrayView bytes) {
        return std::accumulate(bytes.begin(), bytes.end(), 0, [](int all, uchar byte) { return all + byte; });
    };
    const QByteArrayView stated = start.sliced(148, 8);
    return stated.toByteArray().replace('\0', ' ').trimmed().toInt(nullptr, 8) ==
           sum(start.first(signatureLength)) - sum(stated) + 8 * ' ';
}

} // namespace

ContainerKind containerKindOf(QByteArrayView start)
{
    using enum ContainerKind;
    static constexpr std::pair<const char*, ContainerKind> marks[] = {
        {"PK\3\4", Zip},
        {"PK\5\6", Zip},
        {"PK\7\b", Zip},
        {"7z\xBC\xAF\x27\x1C", Archive},
        {"Rar!\x1A\7", Archive},
        {"\x1F\x8B\b", Compressed},       // gzip
        {"\x1F\x9D", Compressed},         // compress
        {"\3757zXZ", Compressed},         // xz
        {"\x28\xB5\x2F\xFD", Compressed}, // Zstandard
        {"\4\x22\x4D\x18", Compressed},   // LZ4
        {"!BDN", Pst},
    };
    start = start.first(std::min<qsizetype>(start.size(), signatureLength));
    if (isTarHeader(start))
        return Archive;
    for (const auto& [mark, kind] : marks)
        if (start.startsWith(mark))
            return kind;
    if (start.startsWith("BZh") && start.indexOf("1AY&SY") == 4)
        return Compressed;
    return start.sliced(start.startsWith("\xEF\xBB\xBF") ? 3 : 0).trimmed().startsWith("From ") ? Mbox : None;
}

} // namespace winnow
