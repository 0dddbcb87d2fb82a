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
                                        R"(|^-+\s*(original|forwarded)|^on .* wrote:$)");
    return line.contains(header);
}

bool isFooter(const QString& paragraph)
{
    static const auto footer = caseless(
        R"(intended (only |solely )?(for the (sole |exclusive )?(use|named|person|addressee|individual)|recipient))"
        R"(|received (this|it)\b.{0,40} in error|(may|might) (contain|be|include).{0,40}(privileged|confidential))"
        R"(|unsubscribe|all rights reserved|circular 230|scanned for|before printing|sent from my)");
    return paragraph.contains(footer);
}

/// A name, title, department or street: a short line with no word in lower case.
bool isCaption(const QString& line)
{
    static const QRegularExpression lowerCaseWord(R"((^|\s)(?!(and|of|the|for)\b)\p{Ll})");
    static const QRegularExpression latinCapital("[A-Z]");
    constexpr qsizetype longestCaption = 60;
    return line.size() <= longestCaption && line.contains(latinCapital) && !line.contains(lowerCaseWord);
}

} // namespace

QString proseOf(QStringView email)
{
    static const QRegularExpression quoting(R"(^[>\s]+)");
    static const auto subject = caseless(R"(^subject\s*:)");
    static const auto address = caseless(R"((?<!\S)(?=\S*(@|://|www\.|\.com\b))\S+)");

    QStringList lines = email.left(mostCharactersRead).toString().split('\n');
    lines << QString();
    QString prose;
    QString paragraph; // All of it, to tell whether it is a footer.
    QString kept;
    bool isFirstLine = true;
    for (QString& line : lines) {
        line = line.remove(quoting).simplified();
        if (line.isEmpty()) {
            if (!isFooter(paragraph))
                prose += kept;
            paragraph.clear();
            kept.clear();
        } else if (std::exchange(isFirstLine, false) || line.contains(subject)) {
            kept += line + '\n';
        } else if (!isHeader(line)) {
            paragraph += line + ' ';
            if (!isCaption(line))
                kept += line.remove(address) + '\n';
        }
    }
    return prose.left(mostCharactersKept);
}

} // namespace winnow
