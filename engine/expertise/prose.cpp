#include "engine/expertise/prose.h"

#include <QRegularExpression>
#include <QStringList>
#include <utility>

namespace winnow {
namespace {

constexpr qsizetype mostCharactersRead = 12'000;
constexpr qsizetype mostCharactersKept = 4'000;

QRegularExpression caseless(const QString& pattern)
{
    return QRegularExpression(pattern, QRegularExpression::CaseInsensitiveOption);
}

bool isHeader(const QString& line)
{
    static const auto header = caseless(R"(^(from|to|cc|bcc|sent|sent by|date|importance|when|where|reply-to)\s*:)"
                                        R"(|^-+\s*(original|forwarded)|^on .* wrote:$|^sent from my)");
    return line.contains(header);
}

/// A name, title, department, street or list of recipients: no word is in lower case, yet it is not a shouted sentence.
bool isCaption(const QString& line)
{
    static const QRegularExpression lowerCaseWord(R"((^|\s)(?!(and|of|the|for)\b)\p{Ll})");
    static const QRegularExpression capitalisedWord(R"(\p{Lu}\p{Ll})");
    return line.contains(capitalisedWord) && !line.contains(lowerCaseWord);
}

/// Whether the email holds a newsletter or an advertisement.
bool holdsMailing(QStringView email)
{
    constexpr qsizetype fewestLinks = 4;
    const auto says = [](QStringView part) { return part.contains(u"unsubscribe", Qt::CaseInsensitive); };
    const QStringView start = email.left(mostCharactersRead);
    return (says(start) || says(email.right(mostCharactersKept))) && start.count(u"://") >= fewestLinks;
}

/// The sentences of a paragraph that come before any legal footer.
QString withoutFooter(const QString& paragraph)
{
    static const auto footer = caseless(
        R"(\bthis (e-?mail|message|communication|transmission|electronic)\b.{0,120}(privilege|confidential))"
        R"(|(privileged|confidential) information may be contained)"
        R"(|intended (only |solely )?(for the (sole |exclusive )?(use|named|person|addressee|individual)|recipient))"
        R"(|received (this|it)\b.{0,40} in error|all rights reserved|circular 230|scanned for|before printing)");
    const qsizetype found = paragraph.indexOf(footer);
    return found < 0 ? paragraph : paragraph.left(paragraph.lastIndexOf(". ", found) + 1);
}

} // namespace

QString proseOf(QStringView email)
{
    static const QRegularExpression quoting(R"(^[>\s]+)");
    static const auto subject = caseless(R"(^((subject|re|fwd?)\s*:\s*)+)");
    static const auto address = caseless(R"((?<!\S)(?=\S*(@|://|www\.|\.com\b))\S+)");

    const bool isMailing = holdsMailing(email);
    QStringList lines = email.left(mostCharactersRead).toString().split('\n');
    lines << QString();
    QString prose;
    QString paragraph;
    bool isFirstLine = true;
    for (QString& line : lines) {
        line = line.remove(quoting).simplified();
        if (line.isEmpty()) {
            prose += withoutFooter(std::exchange(paragraph, {})) + '\n';
        } else if (std::exchange(isFirstLine, false) || line.contains(subject)) {
            // A thread repeats its subject, which would make one word look like many.
            if (line.remove(subject); !prose.contains(line))
                prose += withoutFooter(line.remove(address)) + '\n';
        } else if (isHeader(line)) {
            if (isMailing) // What came before is the note of whoever forwarded it.
                return (prose + withoutFooter(paragraph)).left(mostCharactersKept);
        } else if (!isCaption(line.remove(address))) {
            paragraph += line + ' ';
        }
    }
    return isMailing ? QString() : prose.left(mostCharactersKept);
}

} // namespace winnow
