#include "engine/formats/rtf_lexer.h"

#include <QHash>
#include <algorithm>

namespace winnow {
namespace {

bool isLetter(char c)
{
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
}

bool isDigit(char c)
{
    return c >= '0' && c <= '9';
}

QByteArrayView take(QByteArrayView& rest, qsizetype count)
{
    const QByteArrayView taken = rest.first(std::clamp<qsizetype>(count, 0, rest.size()));
    rest = rest.sliced(taken.size());
    return taken;
}

template <typename Test>
QByteArrayView takeWhile(QByteArrayView& rest, Test test)
{
    return take(rest, std::ranges::find_if_not(rest, test) - rest.begin());
}

RtfToken takeControl(QByteArrayView& rest)
{
    RtfToken token{RtfToken::Word, takeWhile(rest, isLetter)};
    if (token.bytes.isEmpty()) {
        token.bytes = take(rest, 1);
        if (token.bytes == "'")
            return {RtfToken::Byte, {}, take(rest, 2).toInt(nullptr, 16)};
        if (token.bytes == "\\" || token.bytes == "{" || token.bytes == "}")
            return {RtfToken::Byte, {}, token.bytes[0]};
        return token;
    }
    const bool negative = rest.size() > 1 && rest[0] == '-' && isDigit(rest[1]);
    take(rest, negative);
    if (const QByteArrayView digits = takeWhile(rest, isDigit); !digits.isEmpty())
        token.number = negative ? -digits.toInt() : digits.toInt();
    take(rest, rest.startsWith(' '));
    return token.bytes == "bin" ? RtfToken{RtfToken::Binary, take(rest, token.number.value_or(0))} : token;
}

} // namespace

RtfToken takeRtfToken(QByteArrayView& rest)
{
    takeWhile(rest, [](char c) { return c == '\r' || c == '\n' || c == '\0'; });
    if (rest.isEmpty())
        return {};
    const QByteArrayView text =
        takeWhile(rest, [](char c) { return c != '\\' && c != '{' && c != '}' && c != '\r' && c != '\n' && c != 0; });
    if (!text.isEmpty())
        return {RtfToken::Text, text};
    const char mark = take(rest, 1)[0];
    return mark == '\\' ? takeControl(rest) : RtfToken{mark == '{' ? RtfToken::Open : RtfToken::Close};
}

int codePageOfCharset(int charset)
{
    static const QHash<int, int> pages{{0, 1252},   {2, 1252},   {77, 10000}, {128, 932},  {129, 949},  {134, 936},
                                       {136, 950},  {161, 1253}, {162, 1254}, {163, 1258}, {177, 1255}, {178, 1256},
                                       {186, 1257}, {204, 1251}, {222, 874},  {238, 1250}, {254, 437},  {255, 850}};
    return pages.value(charset);
}

} // namespace winnow
