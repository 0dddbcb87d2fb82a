#include "engine/formats/headers.h"

#include <QRegularExpression>
#include <algorithm>

namespace winnow {
namespace {

QByteArrayView firstLine(QByteArrayView bytes)
{
    const qsizetype end = bytes.indexOf('\n');
    return end < 0 ? bytes : bytes.first(end + 1);
}

/// The name of the header that the line starts; empty if it starts none.
QByteArrayView headerName(QByteArrayView line)
{
    const QByteArrayView name = line.first(std::max<qsizetype>(line.indexOf(':'), 0));
    return std::ranges::all_of(name, [](char c) { return c > ' ' && c <= '~'; }) ? name : QByteArrayView();
}

/// Whether the line is one that a mailbox puts before each message, and not a sentence that starts with "From".
bool isEnvelope(QByteArrayView line)
{
    static const QRegularExpression form(R"(^From (\S*\s*$|.*\d:\d\d))");
    return line.startsWith("From ") && QString::fromLatin1(line).contains(form);
}

bool isFamiliar(const QByteArray& name)
{
    static const QSet<QByteArray> names{"from",   "to",       "cc",          "bcc",        "subject", "date",
                                        "sender", "reply-to", "in-reply-to", "references", "status"};
    return names.contains(name) || name.startsWith("x-") || name.startsWith("content-");
}

/// Whether a mail program wrote these headers.
bool isTransported(const HeaderBlock& block)
{
    return block.names.intersects({"message-id", "received", "return-path", "mime-version"});
}

QByteArrayView withoutPadding(QByteArrayView bytes)
{
    if (bytes.startsWith("\xEF\xBB\xBF"))
        bytes = bytes.sliced(3);
    while (isBlankLine(firstLine(bytes)))
        bytes = bytes.sliced(firstLine(bytes).size());
    return bytes;
}

} // namespace

bool isBlankLine(QByteArrayView line)
{
    return line == "\n" || line == "\r\n";
}

HeaderBlock readHeaderBlock(QByteArrayView bytes)
{
    bytes = withoutPadding(bytes);
    if (isEnvelope(firstLine(bytes)))
        bytes = bytes.sliced(firstLine(bytes).size());

    HeaderBlock block;
    if (headerName(firstLine(bytes)).isEmpty())
        return block;
    bool inHeader = true;
    bool familiar = true;
    bool inBody = false; // The blank line may be missing or hold spaces, and quoted headers are not the message's own.
    bool afterSpaces = false;
    QByteArray unfamiliar;
    for (QByteArrayView line; !(line = firstLine(bytes)).isEmpty() && !isBlankLine(line);) {
        if (!line.startsWith(' ') && !line.startsWith('\t')) {
            inBody = inBody || line.startsWith("---") || (afterSpaces && headerName(line).isEmpty());
            const QByteArrayView name = inBody ? QByteArrayView() : headerName(line);
            inHeader = !name.isEmpty();
            familiar = isFamiliar(name.toByteArray().toLower());
            block.names << name.toByteArray().toLower();
        }
        (inHeader ? block.headers : block.strays) += line;
        afterSpaces = line.trimmed().isEmpty();
        if (!familiar)
            unfamiliar += line;
        bytes = bytes.sliced(line.size());
    }
    if (!isTransported(block)) // A memo's "Re: merger", or a greeting such as "John:", only looks like a header.
        block.strays = unfamiliar;
    block.rest = bytes;
    return block;
}

bool looksLikeEmail(const HeaderBlock& block)
{
    const auto has = [&](const char* name) { return block.names.contains(name); };
    const bool addressed = has("from") || has("to") || has("subject");
    return addressed && (isTransported(block) || (has("from") && block.headers.contains('@') && !has("sent")));
}

} // namespace winnow
