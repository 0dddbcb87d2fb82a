#include "engine/formats/email.h"

#include "engine/formats/headers.h"
#include "engine/formats/mime.h"
#include "engine/intake/digest.h"
#include "engine/text/decode.h"
#include "engine/text/tokenizer.h"

#include <QRegularExpression>
#include <QStringConverter>

namespace winnow {
namespace {

void noteDamage(gint64, GMimeParserWarning warning, const gchar*, gpointer damage)
{
    if (warning == GMIME_WARN_TRUNCATED_MESSAGE || warning == GMIME_WARN_MALFORMED_MULTIPART ||
        warning == GMIME_CRIT_MULTIPART_WITHOUT_BOUNDARY || warning == GMIME_WARN_MALFORMED_MESSAGE ||
        warning == GMIME_CRIT_INVALID_HEADER_NAME)
        *static_cast<Problem*>(damage) = {"corrupt", "The message is cut short or malformed; parts may be missing."};
    if (warning == GMIME_CRIT_NESTING_OVERFLOW)
        *static_cast<Problem*>(damage) = {"over-limit", "The message's parts are nested too deeply to read them all."};
}

/// The message as it would have been sent: out of Apple Mail's wrapper, and not as a text editor may have saved it.
QByteArray asSent(const Content& content)
{
    const QByteArray& bytes = content.bytes;
    if (const qsizetype start = bytes.indexOf('\n') + 1;
        content.name.endsWith(".emlx", Qt::CaseInsensitive) && bytes.left(start).trimmed().toInt() > 0) {
        const qsizetype flags = bytes.trimmed().endsWith("</plist>") ? bytes.lastIndexOf("<?xml") : -1;
        return bytes.mid(start, flags < 0 ? -1 : flags - start);
    }
    const bool wide =
        QStringConverter::encodingForData(bytes).value_or(QStringConverter::Utf8) != QStringConverter::Utf8;
    if (wide)
        return decodeText(bytes).toUtf8();
    return bytes.contains('\n') ? bytes : QByteArray(bytes).replace('\r', '\n');
}

Owned<GMimeMessage> parse(const QByteArray& bytes, Problem& damage)
{
    static GMimeParserOptions* const options = (g_mime_init(), g_mime_parser_options_new());
    static const char* undeclaredHeaders[] = {"utf-8", "windows-1252", nullptr};
    g_mime_parser_options_set_fallback_charsets(options, undeclaredHeaders);
    g_mime_parser_options_set_warning_callback(options, noteDamage, &damage);
    const Owned<GMimeStream> stream(g_mime_stream_mem_new_with_buffer(bytes.data(), size_t(bytes.size())));
    const Owned<GMimeParser> parser(g_mime_parser_new_with_stream(stream.get()));
    return Owned<GMimeMessage>(g_mime_parser_construct_message(parser.get(), options));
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
QList<QByteArray> identityOf(GMimeMessage* message, const Item& item)
{
    const Metadata& about = item.metadata;
    QString body = item.text;
    body.removeIf([](QChar c) { return c.isSpace(); });
    return {comparable(g_mime_message_get_from(message), about.from),
            comparable(g_mime_message_get_to(message), about.to),
            comparable(g_mime_message_get_cc(message), about.cc),
            comparable(g_mime_message_get_bcc(message), about.bcc),
            QByteArray::number(about.date.toSecsSinceEpoch()),
            about.subject.toUtf8(),
            body.toUtf8()};
}

} // namespace

bool readEmail(const Content& content, int parent, QList<Item>& family)
{
    const QByteArray bytes = asSent(content);
    const HeaderBlock block = readHeaderBlock(bytes);
    const bool declared = content.type == "message/rfc822" || content.name.endsWith(".eml", Qt::CaseInsensitive);
    if (!(declared ? !block.names.isEmpty() : looksLikeEmail(block)) || isMailbox(bytes))
        return false;
    Problem damage;
    const Owned<GMimeMessage> message = parse(QByteArray(block.headers).append(block.rest), damage);
    if (!message)
        return false;

    const auto header = [&](const char* name) { return headerText(message.get(), name); };
    const MessageParts parts = readParts(g_mime_message_get_mime_part(message.get()));
    Item item{.parent = parent,
              .metadata = {"email", header("Subject"), header("From"), header("To"), header("Cc"), header("Bcc"),
                           content.name, dateOf(message.get()), g_mime_message_get_message_id(message.get()),
                           (header("References") + ' ' + header("In-Reply-To")).trimmed()},
              .text = block.strays.isEmpty() ? parts.body : decodeText(block.strays) + '\n' + parts.body};
    if (!item.metadata.date.isValid() && !header("Date").isEmpty())
        item.properties.push_back({"Unreadable date", header("Date")});
    if (!damage.reason.isEmpty())
        item.problems << damage;
    else if (parts.attachments.isEmpty() && !Tokenizer(item.text).next() && !Tokenizer(item.metadata.subject).next())
        item.problems.push_back({"no-text", "The message has no words in its subject or body."});

    QList<QByteArray> attachments;
    const int place = int(family.size());
    family << item;
    for (const Content& attachment : parts.attachments) {
        const qsizetype child = family.size();
        readContent(attachment, place, family);
        attachments << digestOfAll({attachment.name.toUtf8(), family[child].fingerprint});
    }
    std::ranges::sort(attachments);
    // With no sender or date to tell them apart, only identical files are duplicates.
    if (!item.metadata.from.isEmpty() && item.metadata.date.isValid())
        family[place].fingerprint = digestOfAll(identityOf(message.get(), item) + attachments);
    return true;
}

} // namespace winnow
