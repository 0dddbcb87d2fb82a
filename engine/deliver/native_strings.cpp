#include "engine/deliver/native_strings.h"

#include "engine/text/decode.h"
#include "engine/text/package.h"

#include <QRegularExpression>
#include <QtEndian>
#include <algorithm>

namespace winnow {
namespace {

/// Shorter runs of printable characters turn up by chance in any binary file.
constexpr qsizetype shortestString = 6;
/// How many layers of base64 are opened.
constexpr int deepestEncoding = 3;

/// The runs of ASCII, and of UTF-16 in the alphabets from Latin to Arabic.
QString stringsInBinary(QByteArrayView bytes)
{
    QString text;
    const auto gather = [&](qsizetype start, qsizetype width) {
        qsizetype length = 0;
        const auto endRun = [&] {
            if (length < shortestString)
                text.chop(length);
            else
                text += u'\n';
            length = 0;
        };
        for (qsizetype at = start; at + width <= bytes.size(); at += width) {
            const char16_t unit = width == 1 ? uchar(bytes[at]) : qFromLittleEndian<quint16>(bytes.data() + at);
            const bool isBeyondAscii =
                width > 1 && ((unit >= 0xA0 && unit < 0x700) || (unit >= 0x2010 && unit < 0x2020));
            if ((unit >= ' ' && unit <= '~') || isBeyondAscii) {
                text += unit;
                ++length;
            } else if (length > 0) {
                endRun();
            }
        }
        endRun();
    };
    gather(0, 1);
    gather(0, 2);
    gather(1, 2);
    return text;
}

/// The parts of an Office or OpenDocument file that are about the document, and not its content.
QString stringsInPackage(const QByteArray& bytes)
{
    static const QRegularExpression about(R"(\A(docProps/.*|customXml/.*|meta|(\w+/)?settings)\.xml\z|\.rels\z)",
                                          QRegularExpression::CaseInsensitiveOption);
    if (OfficePackage::namesIn(bytes).filter(about).isEmpty())
        return {};
    const OfficePackage package({}, bytes);
    QString text;
    for (const QString& part : package.parts().filter(about))
        try {
            text += decodeText(package.bytes(part), "utf-8").replace("%20", " ") + u'\n';
        } catch (const InputError&) {
            continue; // What cannot be unzipped here cannot be read by the other side either.
        }
    return text;
}

/// Undoes RFC 2047.
QString withWordsDecoded(const QString& text)
{
    static const QRegularExpression encoded(R"(=\?([\w-]+)[^?\s]*\?([bBqQ])\?([^?\s]*)\?=(?:\s+(?==\?))?)");
    QString plain;
    qsizetype from = 0;
    for (const QRegularExpressionMatch& word : encoded.globalMatch(text)) {
        QByteArray bytes = word.captured(3).toLatin1();
        bytes = word.captured(2).toUpper() == u"B" ? QByteArray::fromBase64(bytes)
                                                   : QByteArray::fromPercentEncoding(bytes.replace('_', ' '), '=');
        plain += QStringView(text).first(word.capturedStart()).sliced(std::exchange(from, word.capturedEnd()));
        plain += decodeText(bytes, word.captured(1).toLatin1());
    }
    return plain.append(QStringView(text).sliced(from));
}

bool isBase64(QByteArrayView line)
{
    return !line.isEmpty() && std::ranges::all_of(line, [](char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '/' && c <= '9') || c == '+' || c == '=';
    });
}

QString stringsIn(const QByteArray& bytes, int depth)
{
    constexpr qsizetype shortestEncodedLine = 40;
    if (bytes.contains('\0'))
        return stringsInBinary(bytes) + (bytes.startsWith("PK") ? stringsInPackage(bytes) : QString());

    QByteArray plain;
    QByteArray encoded;
    QString inner;
    const auto endEncoded = [&] {
        if (!encoded.isEmpty() && depth < deepestEncoding)
            inner += u'\n' + stringsIn(QByteArray::fromBase64(encoded), depth + 1);
        encoded.clear();
    };
    for (qsizetype start = 0, end = 0; start < bytes.size(); start = end + 1) {
        end = bytes.indexOf('\n', start);
        end = end < 0 ? bytes.size() : end;
        const QByteArrayView line = QByteArrayView(bytes).sliced(start, end - start).trimmed();
        if ((line.size() >= shortestEncodedLine || !encoded.isEmpty()) && isBase64(line)) {
            encoded += line;
            continue;
        }
        endEncoded();
        // A header goes on in an indented line, and quoted-printable text after an "=".
        if (plain.endsWith('=') && !plain.endsWith("?="))
            plain.chop(1);
        else
            plain += bytes[start] == ' ' || bytes[start] == '\t' ? ' ' : '\n';
        plain += line;
    }
    endEncoded();
    return withWordsDecoded(decodeText(plain, "utf-8")) + inner;
}

} // namespace

QString stringsInNative(const QByteArray& bytes)
{
    static const QRegularExpression entity("&(?:amp|apos|quot|nbsp|#\\d+);");
    return stringsIn(bytes, 0).replace(entity, " ");
}

} // namespace winnow
