#include "engine/formats/mime.h"

#include "engine/formats/html.h"
#include "engine/formats/rtf.h"
#include "engine/text/decode.h"
#include "engine/text/missing_lines.h"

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

template <typename Write>
QByteArray captured(Write write)
{
    const Owned<GMimeStream> stream(g_mime_stream_mem_new());
    write(stream.get());
    const GByteArray* bytes = g_mime_stream_mem_get_byte_array(GMIME_STREAM_MEM(stream.get()));
    return {reinterpret_cast<const char*>(bytes->data), qsizetype(bytes->len)};
}

Content contentOf(GMimeObject* part)
{
    const auto write = [part](GMimeStream* stream) {
        if (GMIME_IS_MESSAGE_PART(part)) {
            if (GMimeMessage* message = g_mime_message_part_get_message(GMIME_MESSAGE_PART(part)))
                g_mime_object_write_to_stream(GMIME_OBJECT(message), nullptr, stream);
        } else if (GMimeDataWrapper* data = g_mime_part_get_content(GMIME_PART(part))) {
            g_mime_data_wrapper_write_to_stream(data, stream);
        }
    };
    const char* name = g_mime_object_get_content_disposition_parameter(part, "filename");
    GMimeContentType* type = g_mime_object_get_content_type(part);
    return {captured(write), name ? name : g_mime_content_type_get_parameter(type, "name"),
            g_mime_content_type_get_parameter(type, "charset"),
            (QByteArray(g_mime_content_type_get_media_type(type)) + '/' + g_mime_content_type_get_media_subtype(type))
                .toLower()};
}

void appendParagraph(QString& body, const QString& text)
{
    if (!body.isEmpty() && !text.isEmpty() && !body.endsWith("\n\n"))
        body += body.endsWith('\n') ? "\n" : "\n\n";
    body += text;
}

void addAllButBody(MessageParts& whole, const MessageParts& part)
{
    whole.attachments += part.attachments;
    whole.html += part.html;
    whole.pictures.insert(part.pictures);
    whole.problems += part.problems;
}

MessageParts readAttachment(GMimeObject* part, const Content& content)
{
    MessageParts parts{{}, {content}};
    if (const char* id = g_mime_object_get_content_id(part))
        parts.pictures.insert(id, content.bytes);
    if (content.bytes.trimmed().isEmpty() && g_mime_object_get_header(part, "X-Apple-Content-Length"))
        parts.problems.push_back(
            {"missing",
             QString("Apple Mail keeps the attachment “%1” apart, in its Attachments folder.").arg(content.name)});
    return parts;
}

MessageParts readMultipart(GMimeMultipart* multipart)
{
    const int count = g_mime_multipart_get_count(multipart);
    if (count == 0) // Its boundary never came, so all of it is prologue.
        return {decodeText(g_mime_multipart_get_prologue(multipart))};

    const bool alternatives =
        g_mime_content_type_is_type(g_mime_object_get_content_type(GMIME_OBJECT(multipart)), "*", "alternative");
    MessageParts whole;
    for (int i = 0; i < count; ++i) {
        const MessageParts part = readParts(g_mime_multipart_get_part(multipart, i));
        if (alternatives) {
            addAlternative(whole, part);
        } else {
            appendParagraph(whole.body, part.body);
            addAllButBody(whole, part);
        }
    }
    return whole;
}

} // namespace

void startGMime()
{
    [[maybe_unused]] static const bool started = (g_mime_init(), true);
}

Owned<GMimeMessage> parseMessage(const QByteArray& bytes, QList<Problem>& problems)
{
    static GMimeParserOptions* const options = (startGMime(), g_mime_parser_options_new());
    static const char* undeclaredHeaders[] = {"utf-8", "windows-1252", nullptr};
    static Problem damage; // The message keeps its address, and may write to it later.
    damage = {};
    g_mime_parser_options_set_fallback_charsets(options, undeclaredHeaders);
    g_mime_parser_options_set_warning_callback(options, noteDamage, &damage);
    const Owned<GMimeStream> stream(g_mime_stream_mem_new_with_buffer(bytes.data(), size_t(bytes.size())));
    const Owned<GMimeParser> parser(g_mime_parser_new_with_stream(stream.get()));
    Owned<GMimeMessage> message(g_mime_parser_construct_message(parser.get(), options));
    if (!damage.reason.isEmpty())
        problems << damage;
    return message;
}

void addAlternative(MessageParts& whole, const MessageParts& other)
{
    const bool repeats = !whole.body.trimmed().isEmpty() && !other.body.isEmpty();
    appendParagraph(whole.body, repeats ? linesMissingFrom(whole.body, other.body) : other.body);
    addAllButBody(whole, other);
}

MessageParts readParts(GMimeObject* root)
{
    if (!root)
        return {};
    if (GMIME_IS_MULTIPART(root))
        return readMultipart(GMIME_MULTIPART(root));

    const Content content = contentOf(root);
    GMimeContentDisposition* disposition = g_mime_object_get_content_disposition(root);
    const bool attached =
        !content.name.isEmpty() || (disposition && g_mime_content_disposition_is_attachment(disposition));
    if (!attached && (content.type == "text/rtf" || content.type == "application/rtf"))
        return {textOfRtf(content.bytes)};
    if (attached || (content.type != "text/plain" && content.type != "text/html"))
        return readAttachment(root, content);
    const QString text = decodeText(content.bytes, content.charset);
    return content.type == "text/html" ? MessageParts{textOfHtml(text), {}, text} : MessageParts{text};
}

} // namespace winnow
