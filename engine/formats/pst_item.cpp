#include "engine/formats/pst_item.h"

#include "engine/formats/reading.h"
#include "engine/text/wording.h"

namespace winnow {
namespace {

using PffRecordSet = std::unique_ptr<libpff_record_set_t, PffRelease<libpff_record_set_free>>;
using PffEntry = std::unique_ptr<libpff_record_entry_t, PffRelease<libpff_record_entry_free>>;

constexpr size64_t largestAttachment = 512 << 20;

uint8_t* writable(QByteArray& bytes)
{
    return reinterpret_cast<uint8_t*>(bytes.data());
}

MapiId idOf(libpff_record_entry_t* entry)
{
    auto* named = pffResult<libpff_name_to_id_map_entry_t*>(libpff_record_entry_get_name_to_id_map_entry, entry);
    if (!named) {
        const auto id = pffResult<uint32_t>(libpff_record_entry_get_entry_type, entry);
        return id < 0x8000 ? MapiId(id) : MapiId::None;
    }
    QByteArray guid(16, '\0');
    libpff_name_to_id_map_entry_get_guid(named, writable(guid), 16, nullptr);
    if (pffResult<uint8_t>(libpff_name_to_id_map_entry_get_type, named) == LIBPFF_NAME_TO_ID_MAP_ENTRY_TYPE_NUMERIC)
        return namedMapiId(guid, pffResult<uint32_t>(libpff_name_to_id_map_entry_get_number, named), {});
    QByteArray name(64, '\0');
    libpff_name_to_id_map_entry_get_utf8_string(named, writable(name), 63, nullptr);
    return namedMapiId(guid, 0, name.constData());
}

/// Several values of varying size are stored as their count, their offsets, and then themselves.
QByteArrayList severalValues(const QByteArray& bytes)
{
    const qsizetype count = std::min<qsizetype>(littleEndianAt<quint32>(bytes, 0), bytes.size() / 4);
    QByteArrayList values;
    for (qsizetype i = 1, begin = littleEndianAt<quint32>(bytes, 4); i <= count; ++i) {
        const qsizetype end = std::max(begin, i == count ? bytes.size() : littleEndianAt<quint32>(bytes, 4 * i + 4));
        values << bytes.mid(begin, end - begin);
        begin = end;
    }
    return values;
}

/// Clears `whole` if a value cannot be read.
MapiProperties rowOf(libpff_item_t* item, int row, bool& whole)
{
    MapiProperties properties;
    const PffRecordSet set(pffResult<libpff_record_set_t*>(libpff_item_get_record_set_by_index, item, row));
    whole = whole && set;
    for (int i = 0, count = pffResult<int>(libpff_record_set_get_number_of_entries, set.get()); i < count; ++i) {
        const PffEntry entry(pffResult<libpff_record_entry_t*>(libpff_record_set_get_entry_by_index, set.get(), i));
        const MapiId id = idOf(entry.get());
        if (id == MapiId::None || id == MapiId::AttachmentData)
            continue;
        const auto type = pffResult<uint32_t>(libpff_record_entry_get_value_type, entry.get());
        QByteArray bytes(qsizetype(pffResult<size_t>(libpff_record_entry_get_data_size, entry.get())), '\0');
        const bool read = bytes.isEmpty() || libpff_record_entry_get_data(entry.get(), writable(bytes),
                                                                          size_t(bytes.size()), nullptr) == 1;
        whole = whole && read;
        if (read && !bytes.isEmpty())
            properties.values.insert(id, {int(type & ~uint32_t(MapiMultiple)),
                                          (type & MapiMultiple) != 0 ? severalValues(bytes) : QByteArrayList{bytes}});
    }
    return properties;
}

/// The file's bytes, and whether they are all there.
bool readData(libpff_item_t* attachment, size64_t size, QByteArray& bytes)
{
    bytes.resize(qsizetype(size));
    qsizetype done = 0;
    if (size > 0 && libpff_attachment_data_seek_offset(attachment, 0, SEEK_SET, nullptr) == 0)
        for (ssize_t read = 1; read > 0 && done < bytes.size(); done += std::max<ssize_t>(read, 0))
            read = libpff_attachment_data_read_buffer(
                attachment, writable(bytes) + done, size_t(std::min<qsizetype>(bytes.size() - done, 1 << 16)), nullptr);
    bytes.truncate(done);
    return size64_t(done) == size;
}

MapiAttachment attachmentOf(libpff_item_t* attachment, int depth, QList<Problem>& problems)
{
    bool whole = true;
    MapiAttachment read{rowOf(attachment, 0, whole)};
    const QString name = read.description();
    const quint32 method = read.properties.number(MapiId::AttachmentMethod);
    if (method == MapiEmbeddedItem) {
        const PffItem item(pffResult<libpff_item_t*>(libpff_attachment_get_item, attachment));
        if (item && depth > nestingLimit)
            problems.push_back({"over-limit", QString("Items are nested more than %1 deep.").arg(nestingLimit)});
        else if (item)
            read.embedded.push_back(wholePffItem(item.get(), depth + 1));
        whole = whole && item;
    } else if (method == MapiByValue || method == MapiOleObject || method == 0) {
        const auto size = pffResult<size64_t>(libpff_attachment_get_data_size, attachment);
        if (size > largestAttachment) {
            problems.push_back({"over-limit", name + QString(" is larger than %1 MB.").arg(largestAttachment >> 20)});
            return read;
        }
        QByteArray bytes;
        whole = readData(attachment, size, bytes) && whole;
        // The size that Outlook states covers the attachment's other properties too, with a margin for their overhead.
        qsizetype explained = bytes.size() + 1024;
        for (const MapiValue& value : std::as_const(read.properties.values))
            explained += value.values.join().size() * 2 + 16;
        const qsizetype stated = read.properties.number(MapiId::AttachmentSize);
        if (stated > explained + explained / 2)
            problems.push_back({"corrupt", name + QString(" should have about %1, but %2 came out.")
                                                      .arg(counted(stated, "byte"), grouped(bytes.size()))});
        read.properties.values.insert(MapiId::AttachmentData, {MapiBinary, {bytes}});
    }
    if (!whole)
        problems.push_back({"corrupt", name + " could not be read in full."});
    return read;
}

} // namespace

MapiProperties propertiesOfPffItem(libpff_item_t* item)
{
    bool whole = true;
    return rowOf(item, 0, whole);
}

MapiItem headingOfPffItem(libpff_item_t* item)
{
    bool whole = true;
    MapiItem read{rowOf(item, 0, whole)};
    if (!whole)
        read.problems.push_back({"corrupt", "Some or all of the item could not be read."});

    libpff_item_t* found = nullptr;
    whole = libpff_message_get_recipients(item, &found, nullptr) != -1;
    const PffItem table(found);
    int count = 0;
    whole = whole && (!table || libpff_item_get_number_of_record_sets(table.get(), &count, nullptr) == 1);
    for (int row = 0; row < count; ++row)
        read.recipients.push_back(rowOf(table.get(), row, whole));
    if (!whole)
        read.problems.push_back({"corrupt", "The item's recipients could not all be read."});
    return read;
}

MapiItem wholePffItem(libpff_item_t* item, int depth)
{
    MapiItem read = headingOfPffItem(item);
    int count = 0;
    const bool listed = libpff_message_get_number_of_attachments(item, &count, nullptr) == 1;
    for (int i = 0; i < count; ++i) {
        const PffItem attachment(pffResult<libpff_item_t*>(libpff_message_get_attachment, item, i));
        read.attachments.push_back(attachmentOf(attachment.get(), depth, read.problems));
    }
    constexpr quint32 hasAttachments = 0x10;
    if (!listed || (count == 0 && (read.properties.number(MapiId::MessageFlags) & hasAttachments) != 0))
        read.problems.push_back({"corrupt", "The item's attachments could not be listed."});
    return read;
}

} // namespace winnow
