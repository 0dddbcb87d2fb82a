#include "engine/people/personal_name.h"

#include "engine/text/tokenizer.h"

#include <QHash>
#include <QRegularExpression>
#include <QSet>

namespace winnow {
namespace {

const QSet<QString> suffixes{"jr", "sr", "ii", "iii", "iv"};
const QSet<QString> titles{"mr", "mrs", "ms", "miss", "dr", "prof", "hon", "esq", "phd", "cpa", "jd", "atty"};

QString folded(QStringView text)
{
    std::string letters;
    for (Tokenizer words(text); words.next();)
        letters += words.word();
    return QString::fromStdString(letters);
}

/// The usual English short forms, each under the name that it stands for.
QString formalName(const QString& given)
{
    static const QHash<QString, QString> formal = [] {
        const QString groups =
            "albert al bert,alexander alex,andrew andy,anthony tony,barbara barb,benjamin ben,bradley brad,"
            "charles chuck charlie,christopher chris,cynthia cindy,daniel dan danny,david dave,"
            "deborah debra debbie deb,donald don,douglas doug,edward ed eddie,elizabeth liz beth betsy,"
            "frederick fred,geoffrey geoff,gerald jerry,gregory greg,james jim jimmy,jeffrey jeff jeffery,"
            "jennifer jenny jen,jonathan jon,joseph joe,joshua josh,judith judy,katherine kate kathy katie,"
            "kenneth ken kenny,kimberly kim,lawrence larry,margaret maggie peggy,matthew matt,michael mike,"
            "nicholas nick,pamela pam,patricia patty patti,peter pete,philip phillip phil,randall randy,raymond ray,"
            "rebecca becky,richard rick rich dick,robert bob rob bobby,ronald ron,samuel sam,sandra sandy,"
            "stanley stan,steven stephen steve,susan sue,thomas tom tommy,timothy tim,vincent vince,"
            "william bill billy will";
        QHash<QString, QString> names;
        for (const QString& group : groups.split(','))
            for (const QString& name : group.split(' '))
                names[name] = group.section(' ', 0, 0);
        return names;
    }();
    return formal.value(given, given);
}

/// Leaves "McKay" alone, and mends "MCKAY", "mckay" and the initial "e".
QString capitalised(QString word)
{
    if (word.size() == 1)
        return word.toUpper() + '.';
    if (word != word.toLower() && (word != word.toUpper() || word.contains('.') || word.size() == 2))
        return word;
    word = word.toLower();
    for (qsizetype i = 0; i < word.size(); ++i)
        if (i == 0 || !word[i - 1].isLetter())
            word[i] = word[i].toUpper();
    return word;
}

std::optional<PersonalName> nameOfWords(const QString& text)
{
    PersonalName name;
    QString suffix;
    QList<QStringList> pieces;
    for (const QString& piece : text.split(',')) {
        QStringList words;
        for (const QString& word : piece.split(' ', Qt::SkipEmptyParts)) {
            if (const QString plain = folded(word); suffixes.contains(plain))
                suffix = plain[0] == 'i' ? plain.toUpper() : capitalised(plain + 'x').chopped(1) + '.';
            else if (plain == "and" || std::ranges::any_of(plain, [](QChar c) { return c.isDigit(); }))
                return std::nullopt;
            else if (!plain.isEmpty() && !titles.contains(plain))
                words << word;
        }
        if (!words.isEmpty())
            pieces << words;
    }
    if (pieces.isEmpty() || pieces.size() > 2)
        return std::nullopt;
    QStringList words = pieces.size() == 2 ? pieces[1] + pieces[0] : pieces[0];
    if (words.size() < 2 || words.size() > 5)
        return std::nullopt;
    qsizetype surname = words.size() - 1;
    while (surname > 1 && startsSurname(words[surname - 1]))
        --surname;
    name.given = folded(words[0]);
    name.middle = folded(words.mid(1, surname - 1).join(' '));
    name.surname = folded(words.mid(surname).join(' '));
    name.suffix = folded(suffix);
    if (words.last().size() > 3 && words.last().endsWith('.'))
        words.last().chop(1);
    for (qsizetype i = 0; i < words.size(); ++i)
        if (i < surname || i + 1 == words.size())
            words[i] = capitalised(words[i]);
    name.shown = (words.join(' ') + ' ' + suffix).trimmed();
    return name.surname.size() > 1 ? std::optional(name) : std::nullopt;
}

NameFit fitOfOptional(const QString& a, const QString& b)
{
    if (a.isEmpty() != b.isEmpty())
        return NameFit::Loose;
    const bool isInitial = std::min(a.size(), b.size()) == 1 && a[0] == b[0];
    return a == b || isInitial ? NameFit::Same : NameFit::Conflict;
}

} // namespace

bool followsName(QStringView word)
{
    const QString plain = word.size() > 6 ? QString() : folded(word);
    return suffixes.contains(plain) || plain == "esq" || plain == "phd" || plain == "cpa" || plain == "inc" ||
           plain == "llp" || plain == "llc";
}

bool startsSurname(QStringView word)
{
    static const QSet<QString> particles{"st", "van", "von", "der", "den", "de",  "del", "della",
                                         "di", "da",  "du",  "la",  "le",  "los", "ten", "ter"};
    return word.size() < 6 && particles.contains(folded(word));
}

std::optional<PersonalName> personalNameOf(const QString& written)
{
    if (written.size() > 120 || written.contains('@'))
        return std::nullopt;
    QString text = written;
    QString qualifier;
    if (const qsizetype open = text.indexOf('('), close = text.lastIndexOf(')'); open >= 0) {
        qualifier = folded(text.mid(open, close < open ? -1 : close - open));
        text.replace(open, close < open ? text.size() : close + 1 - open, ' ');
    }
    text = text.left(text.indexOf('/'));
    text = text.left(text.indexOf(u"- ")); // A place in Notes' directory, or a job title.
    auto name = text.contains('&') ? std::nullopt : nameOfWords(text);
    if (name)
        name->qualifier = qualifier;
    return name;
}

std::optional<PersonalName> nameInAddress(const QString& address)
{
    const QStringList pieces = address.section('@', 0, 0).replace('_', '.').split('.');
    return pieces.first().size() > 1 && !pieces.contains(QString()) ? nameOfWords(pieces.join(' ')) : std::nullopt;
}

NameFit fitOf(const PersonalName& a, const PersonalName& b)
{
    if (a.surname != b.surname || (!a.qualifier.isEmpty() && !b.qualifier.isEmpty() && a.qualifier != b.qualifier))
        return NameFit::Conflict;
    const bool isShortened = formalName(a.given) == formalName(b.given) ||
                             (std::min(a.given.size(), b.given.size()) == 1 && a.given[0] == b.given[0]);
    const NameFit given = a.given == b.given ? NameFit::Same : isShortened ? NameFit::Loose : NameFit::Conflict;
    return std::min({given, fitOfOptional(a.middle, b.middle), fitOfOptional(a.suffix, b.suffix)});
}

QString namesakeKey(const PersonalName& name)
{
    return name.surname + ' ' + formalName(name.given);
}

} // namespace winnow
