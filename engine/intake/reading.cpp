#include "engine/intake/reading.h"

#include "engine/intake/digest.h"
#include "engine/intake/email.h"
#include "engine/intake/headers.h"
#include "engine/intake/html.h"
#include "engine/text/decode.h"
#include "engine/text/tokenizer.h"

#include <QMimeDatabase>
#include <QStringConverter>

namespace winnow {
namespace {

/// Formats that are made of plain characters, but whose words a search would miss or miscount if read as such.
const QStringList codedAsText{"application/pdf", "application/rtf", "application/postscript", "multipart/related"};

bool isText(const Content& content)
{
    const QByteArray start = content.bytes.left(8192);
    const auto controls = std::ranges::count_if(start, [](uchar c) { return c < '\t' || (c > '\r' && c < 0x1A); });
    return QStringConverter::encodingForData(start) || content.charset.toLower().startsWith("utf-16") ||
           controls * 50 <= start.size();
}

int depthOf(int parent, const QList<Item>& family)
{
    int depth = 0;
    for (; parent >= 0; parent = family[parent].parent)
        ++depth;
    return depth;
}

Item readSingleFile(const Content& content)
{
    const QMimeDatabase types;
    const QMimeType byContent = types.mimeTypeForData(content.bytes);
    if (isMailbox(content.bytes))
        return unreadItem(content.name, {"unsupported", "Winnow does not read mbox mailboxes."});
    if (content.type.endsWith("pkcs7-mime") || content.type == "application/pgp-encrypted")
        return unreadItem(content.name, {"encrypted", "The message is encrypted or sealed (S/MIME or PGP)."});
    if (codedAsText.contains(byContent.name()) || !isText(content)) {
        const QMimeType type = types.mimeTypeForFileNameAndData(content.name, content.bytes);
        const QString kind = type.isDefault() || type.inherits("text/plain") ? byContent.name() : type.name();
        Item item = unreadItem(content.name, {"unsupported", QString("Winnow does not read %1 files.").arg(kind)});
        if (const QString suffix = types.mimeTypeForName(kind).preferredSuffix(); !suffix.isEmpty())
            item.metadata.type = kind.startsWith("image/") ? "image" : suffix;
        return item;
    }

    // Any page may hold a tag somewhere, so only a declaration, a name or an opening tag makes it HTML.
    const QString text = decodeText(content.bytes, content.charset);
    const QString start = text.left(1000).trimmed().toLower();
    const bool html = content.type == "text/html" || start.startsWith("<html") || start.startsWith("<!doctype html") ||
                      types.mimeTypeForFile(content.name, QMimeDatabase::MatchExtension).name() == "text/html";
    Item item{.metadata = {.type = html ? "html" : "text", .fileName = content.name},
              .text = html ? textOfHtml(text) : text};
    if (!Tokenizer(item.text).next())
        item.problems.push_back(
            {"no-text", content.bytes.isEmpty() ? "The file is empty." : "The file holds no words."});
    return item;
}

} // namespace

void readContent(const Content& content, int parent, QList<Item>& family)
{
    const qsizetype place = family.size();
    if (depthOf(parent, family) > nestingLimit)
        family << unreadItem(content.name,
                             {"over-limit", QString("Attachments are nested more than %1 deep.").arg(nestingLimit)});
    else if (!readEmail(content, parent, family))
        family << readSingleFile(content);

    Item& item = family[place];
    item.parent = parent;
    if (parent >= 0)
        item.original = content.bytes;
    if (item.fingerprint.isEmpty() && !content.bytes.isEmpty())
        item.fingerprint = digestOf(content.bytes);
}

Item unreadItem(const QString& name, const Problem& problem)
{
    return {.metadata = {.type = "other", .fileName = name}, .problems = {problem}};
}

} // namespace winnow
