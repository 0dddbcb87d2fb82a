#include "engine/formats/wrappers.h"

#include "engine/formats/headers.h"
#include "engine/formats/mapi_mime.h"
#include "engine/formats/mime.h"
#include "engine/formats/tnef.h"

#include <QRegularExpression>
#include <openssl/cms.h>

namespace winnow {
namespace {

/// What S/MIME signed data encloses, which is empty for a signature alone; nothing if the bytes are something else.
std::optional<QByteArray> signedContent(const QByteArray& bytes)
{
    const auto* start = reinterpret_cast<const uchar*>(bytes.constData());
    const std::unique_ptr<CMS_ContentInfo, decltype(&CMS_ContentInfo_free)> sealed(
        bytes.startsWith('\x30') ? d2i_CMS_ContentInfo(nullptr, &start, long(bytes.size())) : nullptr,
        CMS_ContentInfo_free);
    if (!sealed || OBJ_obj2nid(CMS_get0_type(sealed.get())) != NID_pkcs7_signed)
        return {};
    const ASN1_OCTET_STRING* content = *CMS_get0_content(sealed.get());
    return content
               ? QByteArray(reinterpret_cast<const char*>(ASN1_STRING_get0_data(content)), ASN1_STRING_length(content))
               : QByteArray();
}

MessageParts partsOfMime(const QByteArray& mime, QList<Problem> problems)
{
    const Owned<GMimeMessage> message = parseMessage(mime, problems);
    MessageParts parts = readParts(message ? g_mime_message_get_mime_part(message.get()) : nullptr);
    parts.problems += problems;
    return parts;
}

std::optional<MessageParts> unwrapOnce(const Content& attachment, const QString& subject)
{
    if (isTnef(attachment.bytes)) {
        const MapiItem item = readTnef(attachment.bytes);
        // With a subject of its own it is another message, which someone attached.
        if (!subject.contains(item.properties.text(MapiId::Subject).simplified()))
            return {};
        const ConvertedItem converted = mimeOfItem(item, {});
        return partsOfMime(converted.mime, converted.problems);
    }
    if (attachment.type == "application/pgp-signature" &&
        attachment.bytes.trimmed().startsWith("-----BEGIN PGP SIGNATURE-----") &&
        attachment.bytes.trimmed().endsWith("-----END PGP SIGNATURE-----"))
        return MessageParts();

    const std::optional<QByteArray> content = signedContent(attachment.bytes);
    if (!content || (content->isEmpty() && !attachment.type.endsWith("pkcs7-signature")))
        return {};
    if (content->isEmpty())
        return MessageParts();
    if (readHeaderBlock(*content).names.contains("content-type"))
        return partsOfMime(*content, {});
    return MessageParts{{}, {{*content, QString(attachment.name).remove(".p7m", Qt::CaseInsensitive)}}};
}

/// Nothing unless the line is uuencoded. Its first character gives its length, and mailers strip its trailing spaces.
std::optional<QByteArray> uudecoded(QStringView line)
{
    const auto sixBits = [&](qsizetype at) { return at < line.size() ? (line[at].unicode() - ' ') & 63 : 0; };
    const qsizetype size = sixBits(0);
    if (line.size() > (size + 2) / 3 * 4 + 2 || std::ranges::any_of(line, [](QChar c) { return c < ' ' || c > '`'; }))
        return {};
    QByteArray bytes;
    for (qsizetype at = 1; bytes.size() < size; at += 4) {
        const int bits = sixBits(at) << 18 | sixBits(at + 1) << 12 | sixBits(at + 2) << 6 | sixBits(at + 3);
        bytes.append(char(bits >> 16)).append(char(bits >> 8)).append(char(bits));
    }
    return bytes.left(size);
}

} // namespace

std::optional<MessageParts> unwrapAttachment(const Content& attachment, const QString& subject, int depth)
{
    constexpr int deepestWrapper = 8;
    std::optional<MessageParts> parts = depth < deepestWrapper ? unwrapOnce(attachment, subject) : std::nullopt;
    if (parts)
        for (const Content& held : std::exchange(parts->attachments, {}))
            addAlternative(*parts, unwrapAttachment(held, subject, depth + 1).value_or(MessageParts{{}, {held}}));
    return parts;
}

void takeUuencodedFiles(MessageParts& parts)
{
    static const QRegularExpression begin("^begin [0-7]{3,4} (.+)$");
    if (!parts.body.startsWith("begin ") && !parts.body.contains("\nbegin "))
        return;
    const QStringList lines = parts.body.split('\n');
    QStringList kept;
    for (qsizetype at = 0; at < lines.size(); ++at) {
        const QRegularExpressionMatch match = begin.match(lines[at]);
        Content file{{}, match.captured(1).trimmed()};
        qsizetype end = at + 1;
        for (; match.hasMatch() && end < lines.size(); ++end) {
            const std::optional<QByteArray> bytes = uudecoded(lines[end]);
            if (!bytes)
                break;
            file.bytes += *bytes;
        }
        const bool ended = lines.value(end).trimmed() == "end";
        if (!match.hasMatch() || (!ended && lines.value(at + 1).size() != 61) || file.bytes.isEmpty()) {
            kept << lines[at];
            continue;
        }
        parts.attachments << file;
        if (ended) {
            at = end;
        } else { // Lines in capitals after the break would pass for part of it, so the text stays too.
            parts.problems.push_back({"corrupt", QString("The uuencoded file “%1” is cut short.").arg(file.name)});
            kept << lines.mid(at + 1, end - at - 1);
            at = end - 1;
        }
    }
    parts.body = kept.join('\n');
}

} // namespace winnow
