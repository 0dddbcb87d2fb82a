#pragma once

#include "engine/store/document.h"

#include <QHash>
#include <QtEndian>
#include <cstdint>
#include <vector>

/// Outlook's own model of an item, a bag of MAPI properties, which PST, MSG and TNEF files each store in their own way.
namespace winnow {

/// The properties that Winnow reads, as [MS-OXPROPS] numbers them. From 0x8000 on they are named properties, under the
/// number that Outlook gives each in its property set, and not the one that a particular file assigns.
enum class MapiId : std::uint16_t {
    None = 0,
    Importance = 0x0017,
    MessageClass = 0x001A,
    Sensitivity = 0x0036,
    Subject = 0x0037,
    SubmitTime = 0x0039,
    AuthorName = 0x0042,
    AuthorAddress = 0x0065,
    ReceiverAddress = 0x0076,
    ReceivedForAddress = 0x0078,
    TransportHeaders = 0x007D,
    RecipientType = 0x0C15,
    SenderName = 0x0C1A,
    SenderAddress = 0x0C1F,
    DisplayBcc = 0x0E02,
    DisplayCc = 0x0E03,
    DisplayTo = 0x0E04,
    DeliveryTime = 0x0E06,
    MessageFlags = 0x0E07,
    BareSubject = 0x0E1D,
    AttachmentSize = 0x0E20,
    Body = 0x1000,
    ReportText = 0x1001,
    CompressedRtf = 0x1009,
    Html = 0x1013,
    MessageId = 0x1035,
    References = 0x1039,
    InReplyTo = 0x1042,
    DisplayName = 0x3001,
    Address = 0x3003,
    CreationTime = 0x3007,
    ContentCount = 0x3602,
    AttachmentData = 0x3701,
    ShortFileName = 0x3704,
    AttachmentMethod = 0x3705,
    FileName = 0x3707,
    ShortLinkPath = 0x3708,
    LinkPath = 0x370D,
    MimeType = 0x370E,
    ContentId = 0x3712,
    SmtpAddress = 0x39FE,
    InternetCodePage = 0x3FDE,
    Locale = 0x3FF1,
    CodePage = 0x3FFD,
    SenderSmtp = 0x5D01,
    AuthorSmtp = 0x5D02,
    ReceiverSmtp = 0x5D07,
    ReceivedForSmtp = 0x5D08,
    ListMembers = 0x8054,
    HeaderOnly = 0x8578,
    Categories = 0x9000,
};

enum MapiType : std::uint16_t {
    MapiShort = 0x02,
    MapiLong = 0x03,
    MapiBoolean = 0x0B,
    MapiObject = 0x0D,
    MapiNarrowText = 0x1E,
    MapiWideText = 0x1F,
    MapiTime = 0x40,
    MapiBinary = 0x102,
    MapiMultiple = 0x1000, ///< A flag on any other type.
};

struct MapiValue {
    int type = MapiBinary; ///< Without MapiMultiple.
    QByteArrayList values; ///< As stored: little-endian, and in the item's code page unless wide.
};

struct MapiProperties {
    QHash<MapiId, MapiValue> values;
    QByteArray charset; ///< Of narrow text; empty to have it detected.

    bool has(MapiId id) const { return values.contains(id); }
    QByteArray bytes(MapiId id) const { return values.value(id).values.value(0); }
    quint32 number(MapiId id) const;
    /// In UTC; invalid if it is absent, or Outlook's "none".
    QDateTime time(MapiId id) const;
    /// Several values are joined by "; ".
    QString text(MapiId id) const;
    /// The first of them that is not blank, trimmed.
    QString firstText(std::initializer_list<MapiId> ids) const;
};

struct MapiItem;

struct MapiAttachment {
    MapiProperties properties;
    std::vector<MapiItem> embedded; ///< The one item that it is, if it is an item and not a file.

    QString name() const;
    /// To start a sentence: "The attachment “plan.doc”".
    QString description() const;
};

struct MapiItem {
    MapiProperties properties;
    std::vector<MapiProperties> recipients;
    std::vector<MapiAttachment> attachments;
    QList<Problem> problems; ///< What the file should hold and does not give.
};

enum MapiAttachmentMethod : std::uint8_t { MapiByValue = 1, MapiEmbeddedItem = 5, MapiOleObject = 6 };

/// The number at `offset`, or 0 if it does not lie within `bytes`.
template <typename Number>
Number littleEndianAt(QByteArrayView bytes, qsizetype offset)
{
    return offset >= 0 && offset + qsizetype(sizeof(Number)) <= bytes.size()
               ? qFromLittleEndian<Number>(bytes.data() + offset)
               : 0;
}

/// The id of a property that a file names, within the property set `guid`, by `number` or by `name`; or None.
MapiId namedMapiId(QByteArrayView guid, quint32 number, const QString& name);

/// A Windows code page under a name that decodeText() knows; empty for 0.
QByteArray charsetOfCodePage(quint32 codePage);

/// Works out the code page of an item's narrow text, and of its recipients, attachments and embedded items.
void settleCharsets(MapiItem& item, const QByteArray& inherited = {});

} // namespace winnow
