#include "engine/formats/tnef.h"

#include "engine/formats/reading.h"

#include <algorithm>

namespace winnow {
namespace {

/// The low half of an attribute's number; the high half is its type.
enum Attribute : std::uint16_t {
    From = 0x8000,
    Subject = 0x8004,
    DateSent = 0x8005,
    MessageClass = 0x8008,
    Body = 0x800C,
    AttachmentData = 0x800F,
    AttachmentTitle = 0x8010,
    AttachmentStart = 0x9002,
    ItemProperties = 0x9003,
    Recipients = 0x9004,
    AttachmentProperties = 0x9005,
    CodePage = 0x9007,
};

/// Reads on past the end of its bytes without harm, and remembers that it did.
struct Cursor {
    QByteArrayView rest;
    bool failed = false;

    QByteArrayView take(qsizetype size)
    {
        failed = failed || size > rest.size();
        const QByteArrayView taken = rest.first(std::min(size, rest.size()));
        rest = rest.sliced(taken.size());
        return taken;
    }
    QByteArrayView takePadded(qsizetype size)
    {
        const QByteArrayView taken = take(size);
        take(std::min(-size & 3, rest.size()));
        return taken;
    }
    quint32 number() { return littleEndianAt<quint32>(take(4), 0); }
};

/// 0 for a type whose values state their size, and -1 for an unknown one.
int sizeOfType(int type)
{
    static const QHash<int, int> sizes{{1, 4},    {2, 2},    {3, 4},     {4, 4},    {5, 8},    {6, 8},
                                       {7, 8},    {0xA, 4},  {0xB, 2},   {0xD, 0},  {0x14, 8}, {0x1E, 0},
                                       {0x1F, 0}, {0x40, 8}, {0x48, 16}, {0x102, 0}};
    return sizes.value(type, -1);
}

MapiId takeName(Cursor& cursor)
{
    const QByteArrayView guid = cursor.take(16);
    if (cursor.number() == 0)
        return namedMapiId(guid, cursor.number(), {});
    const MapiProperties name{{{MapiId::None, {MapiWideText, {cursor.takePadded(cursor.number()).toByteArray()}}}}};
    return namedMapiId(guid, 0, name.text(MapiId::None));
}

void takeProperties(Cursor& cursor, MapiProperties& properties)
{
    for (quint32 left = cursor.number(); left > 0 && !cursor.failed; --left) {
        const quint32 tag = cursor.number();
        const MapiId id = tag >> 16 >= 0x8000 ? takeName(cursor) : MapiId(tag >> 16);
        MapiValue value{int(tag & 0xFFFF & ~quint32(MapiMultiple))};
        const int size = sizeOfType(value.type);
        cursor.failed = cursor.failed || size < 0;
        for (quint32 count = size == 0 || (tag & MapiMultiple) != 0 ? cursor.number() : 1; count > 0 && !cursor.failed;
             --count)
            value.values << cursor.takePadded(size > 0 ? quint32(size) : cursor.number()).toByteArray();
        if (id != MapiId::None && !value.values.isEmpty())
            properties.values.insert(id, value);
    }
}

/// An attribute from before MAPI says less than the property that replaced it, so it never overwrites one.
void offer(MapiProperties& properties, MapiId id, int type, QByteArrayView bytes)
{
    if (!properties.has(id))
        properties.values.insert(id, {type, {bytes.toByteArray()}});
}

void offerDate(MapiProperties& properties, QByteArrayView bytes)
{
    const auto part = [&](qsizetype place) { return littleEndianAt<quint16>(bytes, place * 2); };
    const QDateTime date({part(0), part(1), part(2)}, {part(3), part(4), part(5)}, Qt::UTC);
    const auto ticks = qToLittleEndian(quint64(QDateTime({1601, 1, 1}, {0, 0}, Qt::UTC).secsTo(date)) * 10'000'000);
    offer(properties, MapiId::SubmitTime, MapiTime, {reinterpret_cast<const char*>(&ticks), sizeof ticks});
}

void offerSender(MapiProperties& properties, QByteArrayView bytes)
{
    Cursor cursor{bytes};
    const QByteArrayView sizes = cursor.take(8);
    offer(properties, MapiId::SenderName, MapiNarrowText, cursor.take(littleEndianAt<quint16>(sizes, 4)));
    const QByteArrayView address = cursor.take(littleEndianAt<quint16>(sizes, 6)); // "SMTP:name@example.com"
    offer(properties, MapiId::SenderAddress, MapiNarrowText, address.sliced(address.indexOf(':') + 1));
}

void takeAttribute(int attribute, Cursor& data, MapiItem& item)
{
    const auto attachment = [&]() -> MapiProperties& {
        return (item.attachments.empty() ? item.attachments.emplace_back() : item.attachments.back()).properties;
    };
    static const QHash<int, MapiId> texts{
        {Subject, MapiId::Subject}, {MessageClass, MapiId::MessageClass}, {Body, MapiId::Body}};
    if (texts.contains(attribute))
        offer(item.properties, texts[attribute], MapiNarrowText, data.rest);
    else if (attribute == From)
        offerSender(item.properties, data.rest);
    else if (attribute == DateSent)
        offerDate(item.properties, data.rest);
    else if (attribute == CodePage)
        offer(item.properties, MapiId::CodePage, MapiLong, data.rest);
    else if (attribute == ItemProperties)
        takeProperties(data, item.properties);
    else if (attribute == AttachmentStart)
        item.attachments.emplace_back();
    else if (attribute == AttachmentTitle)
        offer(attachment(), MapiId::ShortFileName, MapiNarrowText, data.rest);
    else if (attribute == AttachmentData)
        offer(attachment(), MapiId::AttachmentData, MapiBinary, data.rest);
    else if (attribute == AttachmentProperties)
        takeProperties(data, attachment());
    else if (attribute == Recipients)
        for (quint32 left = data.number(); left > 0 && !data.failed; --left)
            takeProperties(data, item.recipients.emplace_back());
}

MapiItem readAtDepth(QByteArrayView bytes, int depth)
{
    constexpr qsizetype smallestAttribute = 11; // Less than this at the end is a line break that a gateway added.
    MapiItem item;
    Cursor cursor{bytes};
    cursor.take(6);
    bool damaged = false;
    while (cursor.rest.size() >= smallestAttribute) {
        const char level = cursor.take(1).front();
        if (level != 1 && level != 2) {
            damaged = damaged || std::ranges::any_of(cursor.rest, [](uchar c) { return c > ' '; });
            break;
        }
        const int attribute = int(cursor.number() & 0xFFFF);
        Cursor data{cursor.take(cursor.number())};
        cursor.take(2); // A checksum, which many writers get wrong.
        takeAttribute(attribute, data, item);
        damaged = damaged || data.failed;
    }
    const auto isHollow = [](const MapiAttachment& attachment) {
        return !attachment.properties.has(MapiId::AttachmentData) &&
               !attachment.properties.has(MapiId::AttachmentMethod);
    };
    damaged = damaged || std::ranges::any_of(item.attachments, isHollow);
    if (damaged || cursor.failed || (cursor.rest.startsWith('\1') || cursor.rest.startsWith('\2')))
        item.problems.push_back({"corrupt", "Outlook's winmail.dat is cut short or damaged; parts may be missing."});

    for (MapiAttachment& attachment : item.attachments) {
        const auto data = attachment.properties.values.find(MapiId::AttachmentData);
        if (data == attachment.properties.values.end() || data->type != MapiObject)
            continue;
        const QByteArray& object = data->values.first().remove(0, 16); // The id of its interface comes first.
        if (isTnef(object) && depth <= nestingLimit) {
            attachment.embedded.push_back(readAtDepth(object, depth + 1));
            attachment.properties.values.erase(data);
        }
    }
    return item;
}

} // namespace

bool isTnef(QByteArrayView bytes)
{
    return bytes.startsWith("\x78\x9F\x3E\x22");
}

MapiItem readTnef(QByteArrayView bytes)
{
    MapiItem item = readAtDepth(bytes, 0);
    settleCharsets(item);
    return item;
}

} // namespace winnow
