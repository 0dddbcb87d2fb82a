#include "engine/formats/mapi.h"

#include "engine/text/decode.h"

#include <algorithm>
#include <array>

namespace winnow {
namespace {

/// The Windows code page in which a computer that sends mail in `internet` keeps its own text; or 0.
quint32 windowsPageFor(quint32 internet)
{
    static const QHash<quint32, quint32> pages{
        {20866, 1251}, {21866, 1251}, {28595, 1251}, {866, 1251},   {28591, 1252}, {28605, 1252},
        {28592, 1250}, {28597, 1253}, {28599, 1254}, {28598, 1255}, {38598, 1255}, {28596, 1256},
        {28594, 1257}, {28603, 1257}, {50220, 932},  {50221, 932},  {50222, 932},  {51932, 932},
        {52936, 936},  {54936, 936},  {51936, 936},  {50225, 949},  {51949, 949}};
    return internet >= 874 && internet <= 1258 && internet / 10 != 120 ? internet : pages.value(internet);
}

/// The Windows code page of a locale that does not use the Western one; or 0.
quint32 windowsPageOfLocale(quint32 locale)
{
    static const QHash<quint32, quint32> pages{
        {0x01, 1256}, {0x02, 1251}, {0x04, 950},  {0x05, 1250}, {0x08, 1253}, {0x0D, 1255}, {0x0E, 1250}, {0x11, 932},
        {0x12, 949},  {0x15, 1250}, {0x18, 1250}, {0x19, 1251}, {0x1B, 1250}, {0x1E, 874},  {0x1F, 1254}, {0x22, 1251},
        {0x23, 1251}, {0x24, 1250}, {0x25, 1257}, {0x26, 1257}, {0x27, 1257}, {0x29, 1256}, {0x2A, 1258}};
    return locale == 0x0804 || locale == 0x1004 ? 936 : pages.value(locale & 0x3FF);
}

/// A subject is too short to tell its code page by, so all of the item's narrow text is heard together.
QByteArray detectedCharset(const MapiProperties& properties)
{
    QByteArray sample;
    for (const MapiId id : {MapiId::Subject, MapiId::AuthorName, MapiId::DisplayTo, MapiId::Body})
        if (properties.values.value(id).type == MapiNarrowText)
            sample += properties.bytes(id).left(8192).replace('\0', ' ') + ' ';
    if (sample.isValidUtf8())
        return {};
    const QString detected = decodeText(sample);
    constexpr std::array<quint32, 13> pages{1252, 932, 950, 936, 949, 1251, 1250, 1253, 1254, 1255, 1256, 1257, 874};
    const auto* page = std::ranges::find_if(
        pages, [&](quint32 candidate) { return decodeText(sample, charsetOfCodePage(candidate)) == detected; });
    return page == pages.end() ? QByteArray() : charsetOfCodePage(*page);
}

} // namespace

quint32 MapiProperties::number(MapiId id) const
{
    const int type = values.value(id).type;
    const QByteArray value = bytes(id).left(type == MapiBoolean ? 1 : type == MapiShort ? 2 : 4);
    return littleEndianAt<quint32>(value.leftJustified(4, '\0'), 0);
}

QDateTime MapiProperties::time(MapiId id) const
{
    constexpr qint64 secondsFrom1601To1970 = 11'644'473'600;
    const auto seconds = qint64(littleEndianAt<quint64>(bytes(id), 0) / 10'000'000);
    const QDateTime moment = QDateTime::fromSecsSinceEpoch(seconds - secondsFrom1601To1970, Qt::UTC);
    return moment.date().year() > 1601 && moment.date().year() < 4500 ? moment : QDateTime();
}

QString MapiProperties::text(MapiId id) const
{
    const MapiValue value = values.value(id);
    QStringList texts;
    for (const QByteArray& stored : value.values)
        texts << (value.type == MapiWideText ? decodeText("\xFF\xFE" + stored.left(stored.size() & ~1))
                                             : decodeText(stored.constData(), charset));
    return texts.join("; ");
}

QString MapiProperties::firstText(std::initializer_list<MapiId> ids) const
{
    for (const MapiId id : ids)
        if (QString found = text(id).trimmed(); !found.isEmpty())
            return found;
    return {};
}

QString MapiAttachment::name() const
{
    return properties.firstText({MapiId::FileName, MapiId::ShortFileName, MapiId::DisplayName});
}

QString MapiAttachment::description() const
{
    return name().isEmpty() ? "An attachment" : QString("The attachment “%1”").arg(name());
}

MapiId namedMapiId(QByteArrayView guid, quint32 number, const QString& name)
{
    if (name == "Keywords")
        return MapiId::Categories;
    // The sets for contacts, appointments, tasks and the rest differ in their first byte, and share no number.
    const bool outlooks =
        guid.size() == 16 && guid.sliced(1) == QByteArray::fromHex("200600 0000 0000 C000 000000000046");
    return outlooks && number >= 0x8000 && number < 0x9000 ? MapiId(number) : MapiId::None;
}

QByteArray charsetOfCodePage(quint32 codePage)
{
    static const QHash<quint32, QByteArray> names{{0, ""},
                                                  {936, "GB18030"},
                                                  {1200, "UTF-16LE"},
                                                  {10000, "macintosh"},
                                                  {20127, "US-ASCII"},
                                                  {20866, "KOI8-R"},
                                                  {21866, "KOI8-U"},
                                                  {38598, "ISO-8859-8"},
                                                  {50220, "ISO-2022-JP"},
                                                  {50221, "ISO-2022-JP"},
                                                  {51932, "EUC-JP"},
                                                  {50222, "ISO-2022-JP"},
                                                  {50225, "ISO-2022-KR"},
                                                  {51936, "GB18030"},
                                                  {51949, "EUC-KR"},
                                                  {54936, "GB18030"},
                                                  {52936, "HZ"},
                                                  {65000, "UTF-7"},
                                                  {65001, "UTF-8"}};
    if (codePage > 28590 && codePage <= 28605)
        return "ISO-8859-" + QByteArray::number(codePage - 28590);
    return names.value(codePage, "windows-" + QByteArray::number(codePage));
}

void settleCharsets(MapiItem& item, const QByteArray& inherited)
{
    MapiProperties& own = item.properties;
    // The Western code page is also what programs state when they do not know, so then the text itself is asked.
    const std::array stated{windowsPageFor(own.number(MapiId::CodePage)),
                            windowsPageOfLocale(own.number(MapiId::Locale)),
                            windowsPageFor(own.number(MapiId::InternetCodePage))};
    const auto* page = std::ranges::find_if(stated, [](quint32 number) { return number != 0 && number != 1252; });
    own.charset = page != stated.end() && stated[0] != 1252 ? charsetOfCodePage(*page) : detectedCharset(own);
    if (own.charset.isEmpty())
        own.charset = stated[0] != 0 ? charsetOfCodePage(stated[0]) : inherited;

    for (MapiProperties& recipient : item.recipients)
        recipient.charset = own.charset;
    for (MapiAttachment& attachment : item.attachments) {
        attachment.properties.charset = own.charset;
        for (MapiItem& embedded : attachment.embedded)
            settleCharsets(embedded, own.charset);
    }
}

} // namespace winnow
