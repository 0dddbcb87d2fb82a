#include "engine/formats/msg.h"

#include "engine/formats/compound.h"
#include "engine/intake/content.h"
#include "engine/text/error.h"

namespace winnow {
namespace {

const QString propertyStream = "__properties_version1.0";
const QString valuePrefix = "__substg1.0_";

/// What `read` gives; or, if that part of the file is damaged, nothing, and `whole` is cleared.
template <typename Read>
auto salvaged(bool& whole, Read read) -> decltype(read())
{
    try {
        return read();
    } catch (const InputError&) {
        whole = false;
        return {};
    }
}

/// In lower case and in order, which is the order of the recipients or attachments.
QStringList namesStarting(const CompoundFolder& folder, const QString& prefix)
{
    QStringList names;
    for (const QString& name : folder.names())
        if (name.startsWith(prefix, Qt::CaseInsensitive))
            names << name.toLower();
    names.sort();
    return names;
}

/// What the file's own numbers for named properties stand for.
QHash<quint32, MapiId> namedIdsOf(const CompoundFolder& root)
{
    const std::optional<CompoundFolder> map = root.folder("__nameid_version1.0");
    if (!map)
        return {};
    const QByteArray guids = map->stream(valuePrefix + "00020102");
    const QByteArray entries = map->stream(valuePrefix + "00030102");
    const QByteArray names = map->stream(valuePrefix + "00040102");
    QHash<quint32, MapiId> ids;
    for (qsizetype at = 0; at + 8 <= entries.size(); at += 8) {
        const auto key = littleEndianAt<quint32>(entries, at);
        const int set = littleEndianAt<quint16>(entries, at + 4); // Its lowest bit says that the key is an offset.
        const QByteArray name = names.mid(qsizetype(key) + 4, std::min(littleEndianAt<quint32>(names, key), 64U));
        ids.insert(0x8000U + littleEndianAt<quint16>(entries, at + 6),
                   (set & 1) != 0 ? namedMapiId({}, 0, QString::fromLatin1(name).remove(QChar::Null))
                                  : namedMapiId(set < 6 ? "" : guids.mid(qsizetype(set / 2 - 3) * 16, 16), key, {}));
    }
    return ids;
}

struct MsgReader {
    QHash<quint32, MapiId> named;

    MapiId idOf(quint32 tag) const { return tag >> 16 < 0x8000 ? MapiId(tag >> 16) : named.value(tag >> 16); }

    MapiProperties properties(const CompoundFolder& folder, qsizetype headerSize, bool& whole) const
    {
        MapiProperties read;
        const QByteArray table = salvaged(whole, [&] { return folder.stream(propertyStream); });
        qsizetype dataSize = 0;
        for (qsizetype at = headerSize; at + 16 <= table.size(); at += 16) {
            const auto tag = littleEndianAt<quint32>(table, at);
            const int type = int(tag & 0xFFFF);
            if (type == MapiShort || type == MapiLong || type == MapiBoolean || type == MapiTime)
                read.values.insert(idOf(tag), {type, {table.mid(at + 8, 8)}});
            else if (idOf(tag) == MapiId::AttachmentData && type == MapiBinary)
                dataSize = littleEndianAt<quint32>(table, at + 8);
        }
        for (const QString& name : namesStarting(folder, valuePrefix)) {
            const quint32 tag = name.mid(valuePrefix.size(), 8).toUInt(nullptr, 16);
            const bool several = (tag & MapiMultiple) != 0;
            // Each of several values has a stream, whose name ends in "-" and its number; one more lists their sizes.
            if (idOf(tag) == MapiId::None || (tag & 0xFFFF) == MapiObject || (several && !name.contains('-')))
                continue;
            MapiValue& value = read.values[idOf(tag)];
            if (!several) // Text that is there both narrow and wide is read wide, which comes later.
                value.values.clear();
            value.type = int(tag & 0xFFFF & ~quint32(MapiMultiple));
            value.values << salvaged(whole, [&] { return folder.stream(name); });
        }
        read.values.remove(MapiId::None);
        whole = whole && read.bytes(MapiId::AttachmentData).size() >= dataSize;
        return read;
    }

    MapiAttachment attachment(const CompoundFolder& folder, int depth, QList<Problem>& problems) const
    {
        bool whole = true;
        MapiAttachment read{properties(folder, 8, whole)};
        const auto object = salvaged(whole, [&] { return folder.folder(valuePrefix + "3701000d"); });
        const quint32 method = read.properties.number(MapiId::AttachmentMethod);
        if (!object)
            whole = whole && (method != MapiEmbeddedItem || read.properties.has(MapiId::AttachmentData));
        else if (method != MapiOleObject && object->has(propertyStream) && depth <= nestingLimit)
            read.embedded.push_back(item(*object, depth + 1));
        else // An OLE object, such as a workbook pasted into the body.
            read.properties.values.insert(MapiId::AttachmentData,
                                          {MapiBinary, {salvaged(whole, [&] { return object->asFile(); })}});
        if (!whole)
            problems.push_back({"corrupt", read.description() + " could not be read in full."});
        return read;
    }

    MapiItem item(const CompoundFolder& folder, int depth) const
    {
        bool whole = true;
        MapiItem read{properties(folder, depth == 0 ? 32 : 24, whole)};
        for (const QString& name : namesStarting(folder, "__recip_version1.0_"))
            if (const auto child = salvaged(whole, [&] { return folder.folder(name); }))
                read.recipients.push_back(properties(*child, 8, whole));
        for (const QString& name : namesStarting(folder, "__attach_version1.0_"))
            if (const auto child = salvaged(whole, [&] { return folder.folder(name); }))
                read.attachments.push_back(attachment(*child, depth, read.problems));

        const QByteArray header = salvaged(whole, [&] { return folder.stream(propertyStream); });
        if (const auto stated = littleEndianAt<quint32>(header, 20); read.attachments.size() < stated)
            read.problems.push_back(
                {"corrupt",
                 QString("The file holds %1 of the item's %2 attachments.").arg(read.attachments.size()).arg(stated)});
        else if (!whole || read.recipients.size() < littleEndianAt<quint32>(header, 16))
            read.problems.push_back({"corrupt", "Part of the item is damaged or not in the file."});
        return read;
    }
};

} // namespace

std::optional<MapiItem> readMsg(const QByteArray& bytes)
{
    bool whole = true;
    const auto root =
        isCompoundFile(bytes) ? salvaged(whole, [&] { return std::optional(CompoundFolder(bytes)); }) : std::nullopt;
    if (!root || namesStarting(*root, valuePrefix).isEmpty())
        return {};
    MapiItem item = MsgReader{salvaged(whole, [&] { return namedIdsOf(*root); })}.item(*root, 0);
    if (!whole)
        item.problems.push_back({"corrupt", "The file's list of Outlook's fields is damaged."});
    settleCharsets(item);
    return item;
}

} // namespace winnow
