#include "engine/formats/mapi_mime.h"

#include "engine/formats/compressed_rtf.h"
#include "engine/formats/mapi_details.h"
#include "engine/formats/mime.h"
#include "engine/formats/rtf.h"
#include "engine/text/decode.h"

#include <QLocale>
#include <QRegularExpression>

// GMime encodes the headers. The parts are joined here, since it would choose boundaries at random.
namespace winnow {
namespace {

QByteArray headerLine(const QByteArray& name, const QByteArray& value)
{
    return value.isEmpty() ? QByteArray() : name + ": " + value + "\r\n";
}

QByteArray encoded(const QString& text, decltype(g_mime_utils_header_encode_text)* encode)
{
    const std::unique_ptr<char, decltype(&g_free)> made(encode(nullptr, text.simplified().toUtf8(), "UTF-8"), g_free);
    return made.get();
}

/// GMime would encode a name word by word, and a comma in it would come out looking like the end of the name.
QByteArray phrase(const QString& name)
{
    if (std::ranges::all_of(name, [](QChar c) { return c.unicode() < 0x80; }))
        return encoded(name, g_mime_utils_header_encode_phrase);
    const QString plain = name.simplified().remove('"');
    return "=?UTF-8?B?" + (plain.contains(',') || plain.contains('@') ? '"' + plain + '"' : plain).toUtf8().toBase64() +
           "?=";
}

QByteArray mailboxes(const QList<MapiPerson>& people)
{
    QByteArrayList written;
    for (const MapiPerson& person : people) {
        const QByteArray name = phrase(person.name);
        const QByteArray address = person.address.toUtf8();
        const bool bare = name.isEmpty() || person.name == person.address;
        written << (address.isEmpty() ? name : bare ? address : name + " <" + address + '>');
    }
    written.removeAll(QByteArray());
    return written.join(",\r\n ");
}

/// The header with which the message was sent keeps its sender's offset. Outlook's own times are in UTC.
QByteArray dateOf(const MapiProperties& own, const QByteArray& sent)
{
    if (GDateTime* date = g_mime_utils_header_decode_date(sent.constData())) {
        g_date_time_unref(date);
        return sent;
    }
    for (const MapiId id : {MapiId::SubmitTime, MapiId::DeliveryTime, MapiId::CreationTime})
        if (const QDateTime time = own.time(id); time.isValid())
            return QLocale::c().toString(time, u"ddd, dd MMM yyyy HH:mm:ss +0000").toLatin1();
    return {};
}

QByteArray headersOf(const MapiItem& item, const ExchangeAddresses& known)
{
    const MapiProperties& own = item.properties;
    const auto text = [](const QString& value) { return encoded(value, g_mime_utils_header_encode_text); };
    const auto plain = [&](MapiId id) { return own.text(id).simplified().toUtf8(); };
    const MapiPeople people = peopleOfItem(item, known);
    const bool deputy = people.sender.name != people.from.name && people.sender.address != people.from.address;
    const QString kind = kindOfItem(item);
    QString subject = own.text(own.has(MapiId::Subject) ? MapiId::Subject : MapiId::BareSubject);
    if (subject.startsWith(u'\1')) // A PST marks the length of a prefix such as "RE: " in two characters.
        subject.remove(0, 2);
    if (subject.isEmpty() && kind == "contact")
        subject = own.text(MapiId::DisplayName);

    QList<Property> transport = transportHeadersOf(item);
    // Takes a header out of those that the message came with, and returns its value.
    const auto take = [&](const QString& name) {
        const auto isNamed = [&](const Property& header) {
            return header.name.compare(name, Qt::CaseInsensitive) == 0;
        };
        const auto found = std::ranges::find_if(transport, isNamed);
        QByteArray value = found == transport.end() ? QByteArray() : found->value.toUtf8();
        transport.removeIf(isNamed);
        return value;
    };
    const QList<std::pair<QByteArray, QByteArray>> stored{
        {"From", mailboxes({people.from})},
        {"Sender", deputy ? mailboxes({people.sender}) : QByteArray()},
        {"To", mailboxes(people.to)},
        {"Cc", mailboxes(people.cc)},
        {"Bcc", mailboxes(people.bcc)},
        {"Subject", text(subject)},
        {"Date", dateOf(own, take("Date"))},
        {"Message-ID", plain(MapiId::MessageId)},
        {"In-Reply-To", plain(MapiId::InReplyTo)},
        {"References", plain(MapiId::References)},
        {"Keywords", text(own.text(MapiId::Categories))},
        {"Importance", own.number(MapiId::Importance) == 2 ? "High" : ""},
        {"Sensitivity",
         QByteArrayList{"", "Personal", "Private", "Company-Confidential"}.value(own.number(MapiId::Sensitivity))},
        {"X-Unsent", kind == "email" && (own.number(MapiId::MessageFlags) & 8) != 0 ? "1" : ""},
        {"X-Outlook-Item", kind.toLatin1()},
        {"X-Outlook-Sender-Path", people.from.address.isEmpty() ? text(people.from.x500Path) : ""},
        {"MIME-Version", "1.0"}};
    QByteArray headers;
    for (const auto& [name, value] : stored) {
        const QByteArray sent = take(name);
        headers += headerLine(name, value.isEmpty() ? sent : value);
    }
    for (const Property& header : std::as_const(transport))
        if (!header.name.startsWith("Content-", Qt::CaseInsensitive) && !header.name.startsWith('-'))
            headers += headerLine(header.name.toUtf8(), header.value.toUtf8());
    return headers;
}

QByteArray leaf(const QByteArray& type, const QByteArray& bytes, const QByteArray& headers = {})
{
    constexpr qsizetype lineLength = 76;
    QByteArray part = headerLine("Content-Type", type) + headers + "Content-Transfer-Encoding: base64\r\n\r\n";
    const QByteArray coded = bytes.toBase64();
    for (qsizetype at = 0; at < coded.size(); at += lineLength)
        part.append(coded.constData() + at, std::min(lineLength, coded.size() - at)).append("\r\n");
    return part;
}

QByteArray multipart(const QByteArray& subtype, const QByteArrayList& parts)
{
    if (parts.size() == 1)
        return parts.first();
    QByteArray boundary;
    const auto holdsIt = [&](const QByteArray& part) { return part.contains(boundary); };
    for (int number = 1; boundary.isEmpty() || std::ranges::any_of(parts, holdsIt); ++number)
        boundary = "=_part_" + QByteArray::number(number) + '_';
    QByteArray whole = "Content-Type: multipart/" + subtype + "; boundary=\"" + boundary + "\"\r\n";
    for (const QByteArray& part : parts)
        whole.append("\r\n--" + boundary + "\r\n").append(part);
    return whole.append("\r\n--" + boundary + "--\r\n");
}

QByteArray bodyOf(const MapiItem& item, QList<Problem>& problems)
{
    const MapiProperties& own = item.properties;
    QString plain = own.text(own.has(MapiId::Body) ? MapiId::Body : MapiId::ReportText);
    const QString html =
        own.values.value(MapiId::Html).type == MapiBinary
            ? decodeText(own.bytes(MapiId::Html), charsetOfCodePage(own.number(MapiId::InternetCodePage)))
            : own.text(MapiId::Html);
    QByteArrayList forms;
    if (!html.trimmed().isEmpty()) {
        forms << leaf("text/html; charset=utf-8", html.toUtf8());
    } else if (const QByteArray compressed = own.bytes(MapiId::CompressedRtf); !compressed.isEmpty()) {
        const ExpandedRtf expanded = expandRtf(compressed);
        if (plain.trimmed().isEmpty()) {
            plain = textOfRtf(expanded.rtf);
            if (!expanded.whole)
                problems.push_back({"corrupt", "The rich-text body is cut short or damaged."});
        }
        if (const QString wrapped = htmlOfRtf(expanded.rtf); !wrapped.trimmed().isEmpty())
            forms << leaf("text/html; charset=utf-8", wrapped.toUtf8());
        else if (expanded.whole && !expanded.rtf.left(200).contains("\\fromtext"))
            forms << leaf("text/rtf", expanded.rtf);
    }
    if (forms.isEmpty() || !plain.trimmed().isEmpty())
        forms.prepend(leaf("text/plain; charset=utf-8", plain.toUtf8()));
    return multipart("alternative", forms);
}

QByteArray partOf(const MapiAttachment& attachment, const MapiItem& item, const ExchangeAddresses& known,
                  QList<Problem>& problems)
{
    const MapiProperties& own = attachment.properties;
    const QString name = attachment.name();
    if (!attachment.embedded.empty()) {
        const ConvertedItem inner = mimeOfItem(attachment.embedded.front(), known);
        for (const Problem& problem : inner.problems)
            problems.push_back({problem.reason, problem.detail.startsWith("In an attached item: ")
                                                    ? problem.detail
                                                    : "In an attached item: " + problem.detail});
        return "Content-Type: message/rfc822\r\nContent-Disposition: attachment\r\n\r\n" + inner.mime;
    }

    const QByteArray bytes = own.bytes(MapiId::AttachmentData);
    QByteArray type = own.firstText({MapiId::MimeType}).section(';', 0, 0).toLower().toLatin1();
    // Outlook keeps a signed or encrypted message, as it came, in the item's one attachment.
    const bool sealed = item.attachments.size() == 1 &&
                        item.properties.text(MapiId::MessageClass).contains(".SMIME", Qt::CaseInsensitive);
    if (type == "multipart/signed" || (sealed && bytes.left(2000).toLower().contains("multipart/signed")))
        return bytes;
    static const QRegularExpression simpleType(R"(^(?!multipart/|message/)[\w.+-]+/[\w.+-]+$)");
    if (sealed && bytes.startsWith('\x30'))
        type = "application/pkcs7-mime";
    else if (!QString::fromLatin1(type).contains(simpleType))
        type = "application/octet-stream";

    if (const QString link = own.firstText({MapiId::LinkPath, MapiId::ShortLinkPath});
        bytes.isEmpty() && !link.isEmpty())
        problems.push_back({"missing", QString("The attachment “%1” is only a link to %2.").arg(name, link)});
    QByteArray id = own.text(MapiId::ContentId).remove('<').remove('>').simplified().toUtf8();
    return leaf(type, bytes,
                headerLine("Content-Disposition",
                           name.isEmpty() ? "attachment"
                                          : "attachment; filename*=UTF-8''" + name.toUtf8().toPercentEncoding()) +
                    headerLine("Content-ID", id.isEmpty() ? id : '<' + id + '>'));
}

} // namespace

ConvertedItem mimeOfItem(const MapiItem& item, const ExchangeAddresses& known)
{
    startGMime();
    ConvertedItem converted{{}, item.problems};
    if (item.properties.number(MapiId::HeaderOnly) != 0)
        converted.problems.push_back({"missing", "Outlook had downloaded only the heading of this message."});

    QByteArrayList parts;
    if (const QString details = detailsOfItem(item); !details.isEmpty())
        parts << leaf("text/plain; charset=utf-8", details.toUtf8());
    parts << bodyOf(item, converted.problems);
    for (const MapiAttachment& attachment : item.attachments)
        parts << partOf(attachment, item, known, converted.problems);
    converted.mime = headersOf(item, known) + multipart("mixed", parts);
    return converted;
}

} // namespace winnow
