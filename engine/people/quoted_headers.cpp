#include "engine/people/quoted_headers.h"

#include <QRegularExpression>
#include <algorithm>

namespace winnow {
namespace {

bool hasAny(QStringView text, std::initializer_list<QStringView> pieces)
{
    return std::ranges::any_of(pieces, [&](QStringView piece) { return text.contains(piece, Qt::CaseInsensitive); });
}

/// A line such as "-----Original Message-----".
std::optional<QuotedHeader> announcementAt(BodyLines lines, size_t at)
{
    const QStringView text = lines[at].text;
    const bool isRuled = text.startsWith(u"--") || text.endsWith(u"--");
    if (text.size() > 200 || (!isRuled && !text.startsWith(u"Begin forwarded message")))
        return std::nullopt;
    if (!hasAny(text, {u"original message", u"forwarded by", u"forwarded message", u"inline attachment follows",
                       u"ursprüngliche nachricht", u"message d'origine", u"mensaje original", u"mensagem original"}))
        return std::nullopt;
    const bool isWrapped = isRuled && !text.endsWith(u"--") && at + 1 < lines.size() &&
                           lines[at + 1].text.endsWith(u"--") && !announcementAt(lines.first(at + 2), at + 1);
    return QuotedHeader{at, at + (isWrapped ? 2 : 1), {}, lines[at].depth > 0};
}

/// GroupWise's ">>> SENDER 10/22/01 10:22AM >>>".
std::optional<QuotedHeader> groupWiseAt(BodyLines lines, size_t at)
{
    const QStringView text = lines[at].text;
    const qsizetype date = lines[at].depth >= 3 && text.endsWith(u">>>") ? numericDateIn(text) : -1;
    if (date < 1)
        return std::nullopt;
    return QuotedHeader{
        at,
        at + 1,
        {.from = text.first(date).trimmed().toString(), .sent = text.sliced(date).chopped(3).trimmed().toString()},
        lines[at].depth > 3};
}

/// "On DATE, SENDER wrote:" and its kin.
std::optional<QuotedHeader> attributionAt(BodyLines lines, size_t at, size_t floor)
{
    const QStringView last = lines[at].text;
    if (!last.endsWith(u':') || last.size() > 300 ||
        !hasAny(last, {u"wrote:", u"writes:", u"schrieb", u"a écrit", u"escribió:"}))
        return std::nullopt;
    static const QRegularExpression opening(R"(\A(?:On |At |Am |Le |El |In a message dated |--- ))");
    QuotedHeader header{at, at + 1};
    QString text = last.toString();
    if (!text.contains(opening) && at > floor && lines[at - 1].text.size() < 300 &&
        lines[at - 1].text.toString().contains(opening))
        text.prepend(' ').prepend(lines[--header.first].text);

    // The date ends with its last number, and any "PM" or zone after that.
    static const QRegularExpression dated(
        R"(\A(?:On|At|Am|Le|El|In a message dated) ([^<@"]*\d(?: ?[AaPp]\.?[Mm]\.?)?(?: \(?[A-Z]{1,3}T\)?| [\w ]+ Time)?))"
        R"((?:, ?| )(.*)\z)");
    static const QRegularExpression verb(R"(\A-+ |\b(?:wrote|writes|schrieb|a écrit|escribió)\s*:?|\s*:\z)",
                                         QRegularExpression::UseUnicodePropertiesOption);
    const QRegularExpressionMatch match = dated.match(text = text.simplified());
    header.fields.sent = match.captured(1);
    header.fields.from = (match.hasMatch() ? match.captured(2) : text).remove(verb).simplified();
    if (header.fields.from == "you" || header.fields.from == "I")
        header.fields.from.clear();

    size_t next = at + 1;
    while (next < lines.size() && lines[next].text.isEmpty())
        ++next;
    header.isMarked = next < lines.size() && lines[next].depth > 0;
    const bool isDeeper = next < lines.size() && lines[next].depth > lines[at].depth;
    // "In 2019, the court wrote:" is the author's own prose, and so is a whole sentence above a marked line.
    const bool isMailers = header.fields.sent.contains(':') || (text.contains('@') && text.count(' ') < 10);
    return isMailers || (isDeeper && header.fields.from.count(' ') < 5) ? std::optional(header) : std::nullopt;
}

} // namespace

std::vector<BodyLine> bodyLinesOf(QStringView text)
{
    std::vector<BodyLine> lines;
    for (qsizetype begin = 0; begin < text.size();) {
        const QStringView rest = text.sliced(begin);
        const QStringView whole = rest.left(rest.indexOf(u'\n'));
        int depth = 0;
        qsizetype first = 0;
        qsizetype end = whole.size();
        for (; first < end && (whole[first].isSpace() || whole[first] == u'>' || whole[first] == u'|'); ++first)
            depth += whole[first] == u'>' ? 1 : 0;
        while (end > first && (whole[end - 1].isSpace() || whole[end - 1] == u'|'))
            --end;
        // A mailbox file guards a sentence that starts with "From" in this way.
        lines.push_back({begin, whole, whole.sliced(first, end - first), whole.startsWith(u">From ") ? 0 : depth});
        begin += whole.size() + 1;
    }
    return lines;
}

qsizetype numericDateIn(QStringView text)
{
    for (qsizetype start = 0; start + 6 <= text.size(); ++start) {
        if (!text[start].isDigit() || (start > 0 && !text[start - 1].isSpace()))
            continue;
        int separators = 0;
        qsizetype end = start;
        for (; end < text.size() && (text[end].isDigit() || text[end] == u'/' || text[end] == u'.'); ++end)
            separators += text[end].isDigit() ? 0 : 1;
        if (separators == 2 && end - start >= 6 && end - start <= 10 && text[end - 1].isDigit())
            return start;
    }
    return -1;
}

std::optional<QuotedHeader> quotedHeaderAt(BodyLines lines, size_t at, size_t floor, bool isAnnounced)
{
    std::optional<QuotedHeader> header = announcementAt(lines, at);
    if (!header && lines[at].text.contains(u':')) {
        header = twoColumnsAt(lines, at, floor);
        header = header ? header : fieldBlockAt(lines, at, floor, isAnnounced);
        header = header ? header : attributionAt(lines, at, floor);
        header = header ? header : groupWiseAt(lines, at);
    }
    return header;
}

} // namespace winnow
