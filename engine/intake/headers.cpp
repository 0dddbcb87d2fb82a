#include "engine/intake/headers.h"

#include <algorithm>

namespace winnow {
namespace {

QByteArrayView firstLine(QByteArrayView bytes)
{
    const qsizetype end = bytes.indexOf('\n');
    return end < 0 ? bytes : bytes.first(end + 1);
}

bool isBlank(QByteArrayView line)
{
    return line == "\n" || line == "\r\n";
}

/// The name of the header that the line starts; empty if it starts none.
QByteArrayView headerName(QByteArrayView line)
{
    const QByteArrayView name = line.first(std::max<qsizetype>(line.indexOf(':'), 0));
    return std::ranges::all_of(name, [](char c) { return c > ' ' && c <= '~'; }) ? name : QByteArrayView();
}

} // namespace

HeaderBlock readHeaderBlock(QByteArrayView bytes)
{
    if (bytes.startsWith("\xEF\xBB\xBF"))
        bytes = bytes.sliced(3);
    while (isBlank(firstLine(bytes)))
        bytes = bytes.sliced(firstLine(bytes).size());
    if (bytes.startsWith("From "))
        bytes = bytes.sliced(firstLine(bytes).size());

    HeaderBlock block;
    if (headerName(firstLine(bytes)).isEmpty())
        return block;
    bool inHeader = true;
    for (QByteArrayView line; !(line = firstLine(bytes)).isEmpty() && !isBlank(line);) {
        if (!line.startsWith(' ') && !line.startsWith('\t')) {
            const QByteArrayView name = headerName(line);
            inHeader = !name.isEmpty();
            block.names << name.toByteArray().toLower();
        }
        (inHeader ? block.headers : block.strays) += line;
        bytes = bytes.sliced(line.size());
    }
    block.rest = bytes;
    return block;
}

bool looksLikeEmail(const HeaderBlock& block)
{
    const auto has = [&](const char* name) { return block.names.contains(name); };
    const bool transported = has("message-id") || has("received") || has("return-path") || has("mime-version");
    const bool addressed = has("from") || has("to") || has("subject");
    return addressed && (transported || (has("from") && block.headers.contains('@') && !has("sent")));
}

bool isMailbox(const QByteArray& bytes)
{
    if (!bytes.startsWith("From "))
        return false;
    for (qsizetype next = 0; (next = bytes.indexOf("\nFrom ", next + 1)) >= 0;)
        if (looksLikeEmail(readHeaderBlock(QByteArrayView(bytes).sliced(next + 1))))
            return true;
    return false;
}

} // namespace winnow
