#include "engine/formats/mime.h"

#include "engine/formats/html.h"
#include "engine/text/decode.h"
#include "engine/text/tokenizer.h"

#include <unordered_set>

namespace winnow {
namespace {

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

/// The lines of `other` that have a word which `body` lacks. Alternatives should say the same, but often one is a stub.
QString linesMissingFrom(const QString& body, const QString& other)
{
    const std::vector<std::string> words = wordsOf(body);
    const std::unordered_set<std::string> known(words.begin(), words.end());
    QStringList lines = other.split('\n');
    lines.removeIf([&](const QString& line) {
        return std::ranges::all_of(wordsOf(line), [&](const std::string& word) { return known.contains(word); });
    });
    return lines.join('\n');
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
        const bool repeats = alternatives && !whole.body.trimmed().isEmpty();
        appendParagraph(whole.body, repeats ? linesMissingFrom(whole.body, part.body) : part.body);
        whole.attachments += part.attachments;
    }
    return whole;
}

} // namespace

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
    if (attached || (content.type != "text/plain" && content.type != "text/html"))
        return {{}, {content}};
    const QString text = decodeText(content.bytes, content.charset);
    return {content.type == "text/html" ? textOfHtml(text) : text};
}

} // namespace winnow
