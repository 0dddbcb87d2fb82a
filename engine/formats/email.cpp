#include "engine/formats/email.h"

#include "engine/formats/headers.h"
#include "engine/formats/mapi_details.h"
#include "engine/formats/mapi_mime.h"
#include "engine/formats/mime.h"
#include "engine/formats/msg.h"
#include "engine/formats/tnef.h"
#include "engine/formats/wrappers.h"
#include "engine/intake/digest.h"
#include "engine/text/decode.h"
#include "engine/text/tokenizer.h"

#include <QRegularExpression>
#include <QStringConverter>

namespace winnow {
namespace {

/// The message as it would have been sent: out of Apple Mail's wrapper, and not as a text editor may have saved it.
QByteArray asSent(const Content& content)
{
    const QByteArray& bytes = content.bytes;
    if (const qsizetype start = bytes.left(32).indexOf('\n') + 1;
        bytes.left(start).trimmed().toInt() > 0 &&
        (content.name.endsWith(".emlx", Qt::CaseInsensitive) ||
         looksLikeEmail(readHeaderBlock(QByteArrayView(bytes).sliced(start))))) {
        const qsizetype flags = bytes.trimmed().endsWith("</plist>") ? bytes.lastIndexOf("<?xml") : -1;
        return bytes.mid(start, flags < 0 ? -1 : flags - start);
    }
    const bool wide =
        QStringConverter::encodingForData(bytes).value_or(QStringConverter::Utf8) != QStringConverter::Utf8;
    if (wide)
        return decodeText(bytes).toUtf8();
    return bytes.contains('\n') ? bytes : QByteArray(bytes).replace('\r', '\n');
}

struct OpenedEmail {
    Owned<GMimeMessage> message; ///< Null if the content is not a message.
    QByteArray strays;
    QList<Problem> problems;
};

OpenedEmail openEmail(const Content& content)
{
    OpenedEmail opened;
    if (const std::optional<MapiItem> item = isTnef(content.bytes) ? readTnef(content.bytes) : readMsg(content.bytes)) {
        ExchangeAddresses known;
        learnAddresses(*item, known);
        const ConvertedItem converted = mimeOfItem(*item, known);
        opened.problems = converted.problems;
        opened.message = parseMessage(converted.mime, opened.problems);
        return opened;
    }
    const QByteArray bytes = asSent(content);
    const HeaderBlock block = readHeaderBlock(bytes);
    const bool declared = content.type == "message/rfc822" || content.name.endsWith(".eml", Qt::CaseInsensitive);
    if (!(declared ? !block.names.isEmpty() : looksLikeEmail(block)))
        return opened;
    opened.message = parseMessage(QByteArray(block.headers).append(block.rest), opened.problems);
    opened.strays = block.strays;
    return opened;
}

/// Every value of a header, decoded but otherwise as written, so that a malformed address loses no word.
QString headerText(GMimeMessage* message, const char* name)
{
    QStringList values;
    GMimeHeaderList* headers = g_mime_object_get_header_list(GMIME_OBJECT(message));
    for (int i = 0; i < g_mime_header_list_get_count(headers); ++i)
        if (GMimeHeader* header = g_mime_header_list_get_header_at(headers, i);
            qstricmp(g_mime_header_get_name(header), name) == 0)
            values << QString::fromUtf8(g_mime_header_get_value(header)).simplified();
    values.removeAll(QString());
    return values.join(", ");
}

QDateTime dateOf(GMimeMessage* message)
{
    GDateTime* date = g_mime_message_get_date(message);
    return date ? QDateTime::fromSecsSinceEpoch(g_date_time_to_unix(date), Qt::OffsetFromUTC,
                                                int(g_date_time_get_utc_offset(date) / G_TIME_SPAN_SECOND))
                : QDateTime();
}

/// A list of people in a form that ignores order, case and display names; or as written, unless each has an address.
QByteArray comparable(InternetAddressList* list, const QString& written)
{
    QByteArrayList addresses;
    for (int i = 0; i < internet_address_list_length(list); ++i) {
        InternetAddress* address = internet_address_list_get_address(list, i);
        addresses << (INTERNET_ADDRESS_IS_MAILBOX(address)
                          ? QByteArray(internet_address_mailbox_get_addr(INTERNET_ADDRESS_MAILBOX(address))).toLower()
                          : QByteArray());
    }
    std::ranges::sort(addresses);
    // GMime takes a person with no address for part of the next one's name, so the commas are counted too.
    static const QRegularExpression quoted(R"("[^"]*")");
    const QString bare = QString(written).remove(quoted).replace(';', ',');
    const bool whole = addresses.size() == bare.count('@') &&
                       addresses.size() == bare.split(',', Qt::SkipEmptyParts).size() &&
                       std::ranges::all_of(addresses, [](const QByteArray& address) { return address.contains('@'); });
    return whole ? addresses.join(',') : written.toUtf8();
}

/// What must agree, with the attachments, for two messages to be duplicates.
QList<QByteArray> identityOf(GMimeMessage* message, const Metadata& about, QString body)
{
    body.removeIf([](QChar c) { return c.isSpace(); });
    return {comparable(g_mime_message_get_from(message), about.from),
            comparable(g_mime_message_get_to(message), about.to),
            comparable(g_mime_message_get_cc(message), about.cc),
            comparable(g_mime_message_get_bcc(message), about.bcc),
            QByteArray::number(about.date.toSecsSinceEpoch()),
            about.subject.toUtf8(),
            body.toUtf8()};
}

Item headingOf(GMimeMessage* message, const QString& fileName)
{
    const auto header = [&](const char* name) { return headerText(message, name); };
    Item item{.metadata = {"email", header("Subject"), header("From"), header("To"), header("Cc"), header("Bcc"),
                           fileName, dateOf(message), g_mime_message_get_message_id(message),
                           (header("References") + ' ' + header("In-Reply-To")).trimmed()}};
    if (!item.metadata.date.isValid() && !header("Date").isEmpty())
        item.properties.push_back({"Unreadable date", header("Date")});
    if (const QString kind = header("X-Outlook-Item"); !kind.isEmpty()) {
        if (outlookItemKinds.contains(kind))
            item.metadata.type = kind;
        for (const auto& [name, label] : {std::pair{"Sender", "Sent by"},
                                          {"X-Outlook-Sender-Path", "Exchange path"},
                                          {"Keywords", "Categories"},
                                          {"Importance", "Importance"},
                                          {"Sensitivity", "Sensitivity"}})
            if (!header(name).isEmpty())
                item.properties.push_back({label, header(name)});
        if (!header("X-Unsent").isEmpty() && kind == "email")
            item.properties.push_back({"Draft", "Yes"});
    }
    return item;
}

/// A message's parts as its reader sees them, and what tells it from another message.
struct UnwrappedEmail {
    MessageParts parts; ///< Of its attachments, the first `ordinary` were not inside anything.
    qsizetype ordinary = 0;
    QString bodyAsSent;
    QList<QByteArray> wrappers; ///< Their digests.
};

UnwrappedEmail unwrap(const OpenedEmail& opened)
{
    UnwrappedEmail email{readParts(g_mime_message_get_mime_part(opened.message.get()))};
    MessageParts& parts = email.parts;
    if (!opened.strays.isEmpty())
        parts.body.prepend(decodeText(opened.strays) + '\n');
    email.bodyAsSent = parts.body;
    std::vector<MessageParts> held;
    for (const Content& attachment : std::exchange(parts.attachments, {}))
        if (auto inner = unwrapAttachment(attachment, headerText(opened.message.get(), "Subject"))) {
            held.push_back(std::move(*inner));
            email.wrappers << digestOfAll({attachment.name.toUtf8(), digestOf(attachment.bytes)});
        } else {
            parts.attachments << attachment;
        }
    email.ordinary = parts.attachments.size();
    for (const MessageParts& inner : held)
        addAlternative(parts, inner);
    takeUuencodedFiles(parts);
    return email;
}

} // namespace

bool readEmail(const Content& content, int parent, QList<Item>& family)
{
    const OpenedEmail opened = openEmail(content);
    if (!opened.message)
        return false;
    UnwrappedEmail email = unwrap(opened);
    Item item = headingOf(opened.message.get(), content.name);
    item.parent = parent;
    item.text = email.parts.body;
    item.problems = opened.problems + email.parts.problems;
    if (item.problems.isEmpty() && email.parts.attachments.isEmpty() && !Tokenizer(item.text).next() &&
        !Tokenizer(item.metadata.subject).next())
        item.problems.push_back({"no-text", "The message has no words in its subject or body."});

    QList<QByteArray> attachments = email.wrappers;
    const int place = int(family.size());
    family << item;
    for (qsizetype number = 0; Content & attachment : email.parts.attachments) {
        const qsizetype child = family.size();
        attachment.passwords = content.passwords;
        readContent(attachment, place, family);
        if (number++ < email.ordinary)
            attachments << digestOfAll({attachment.name.toUtf8(), family[child].fingerprint});
    }
    std::ranges::sort(attachments);
    // With no sender or date to tell them apart, only identical files are duplicates.
    if (!item.metadata.from.isEmpty() && item.metadata.date.isValid())
        family[place].fingerprint =
            digestOfAll(identityOf(opened.message.get(), item.metadata, email.bodyAsSent) + attachments);
    return true;
}

MessageParts partsOfEmail(const Content& content)
{
    const OpenedEmail opened = openEmail(content);
    return opened.message ? unwrap(opened).parts : MessageParts();
}

} // namespace winnow
