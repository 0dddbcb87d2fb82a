#include "engine/expertise/names.h"

#include "engine/text/tokenizer.h"

#include <QRegularExpression>

namespace winnow {
namespace {

QString withoutTitles(QString name)
{
    static const QRegularExpression titles(R"(^\s*(mr|mrs|ms|dr|prof|hon)\b\.?|,?\s*\b(esq|esquire|ph\.?d)\b\.?)",
                                           QRegularExpression::CaseInsensitiveOption);
    return name.remove(titles);
}

/// "Marsh, Zoë" as "Zoë Marsh".
QString givenNameFirst(const QString& name)
{
    static const QRegularExpression generation(R"(^\s*(jr|sr|ii|iii|iv)\b)", QRegularExpression::CaseInsensitiveOption);
    const QStringList parts = name.split(',');
    return parts.size() == 2 && !parts[1].contains(generation) ? parts[1] + ' ' + parts[0] : name;
}

void addOnce(std::vector<int>& all, const std::vector<int>& candidates)
{
    if (candidates.size() == 1 && std::ranges::find(all, candidates[0]) == all.end())
        all.push_back(candidates[0]);
}

} // namespace

AttorneyNames::AttorneyNames(const QList<Attorney>& attorneys)
{
    for (int number = 0; number < attorneys.size(); ++number) {
        const Attorney& attorney = attorneys[number];
        m_ids[attorney.id] = number;
        m_foldedIds[attorney.id.toCaseFolded()].push_back(number);
        if (!attorney.email.isEmpty())
            m_emails[attorney.email.toCaseFolded()].push_back(number);
        const Name name = nameIn(givenNameFirst(withoutTitles(attorney.name)));
        if (!name.words.isEmpty())
            m_words[name.words].push_back(number);
        m_initials.push_back(name.initials);
    }
}

AttorneyNames::Name AttorneyNames::nameIn(const QString& text)
{
    Name name;
    for (const std::string& word : wordsOf(text)) {
        // A first initial is all that there is of a given name, so it stays one of the words.
        if (word.size() == 1 && !name.words.isEmpty() && QChar(word[0]).isLetter())
            name.initials += word[0];
        else
            name.words << QString::fromStdString(word);
    }
    return name;
}

std::vector<int> AttorneyNames::bearing(const Name& name) const
{
    std::vector<int> found = m_words.value(name.words);
    if (!name.initials.isEmpty()) {
        const bool isExact = std::ranges::any_of(found, [&](int each) { return m_initials[each] == name.initials; });
        std::erase_if(found, [&](int each) { return m_initials[each] != (isExact ? name.initials : QString()); });
    }
    return found;
}

std::vector<int> AttorneyNames::candidatesFor(const QString& reference) const
{
    if (const auto exact = m_ids.find(reference); exact != m_ids.end())
        return {*exact};
    for (const auto* known : {&m_foldedIds, &m_emails})
        if (const auto found = known->find(reference.toCaseFolded()); found != known->end())
            return *found;
    return bearing(nameIn(givenNameFirst(withoutTitles(reference))));
}

std::vector<int> AttorneyNames::addressedIn(const QString& text) const
{
    static const QRegularExpression separators(R"re([\s,;:<>()\[\]"]+)re");
    static const QRegularExpression punctuation(R"(^'+|['.]+$)");
    std::vector<int> found;
    for (QString part : text.toCaseFolded().split(separators))
        if (part.contains('@'))
            addOnce(found, m_emails.value(part.remove(punctuation)));
    return found;
}

std::vector<int> AttorneyNames::namedIn(const QString& text) const
{
    constexpr size_t longestName = 5;
    static const QRegularExpression withinName(R"(^([.'’\-]? ?|_)$)");
    static const QRegularExpression beforeListedName(R"((^|["';:\n])\s*$)");
    struct Word {
        qsizetype begin = 0, end = 0;
    };
    std::vector<int> found;
    std::vector<Word> run;       // The latest words that nothing but a name's own punctuation separates.
    std::optional<Word> surname; // The word before that run, if it can start a name such as "Marsh, Zoë".
    for (Tokenizer tokenizer(text); tokenizer.next();) {
        const QString gap = run.empty() ? QString() : text.sliced(run.back().end, tokenizer.begin() - run.back().end);
        if (!gap.contains(withinName)) {
            const qsizetype start = run[0].begin, before = std::min<qsizetype>(start, 8);
            const bool isListed = run.size() == 1 && text.sliced(start - before, before).contains(beforeListedName);
            surname = isListed && gap == ", " ? std::optional(run[0]) : std::nullopt;
            run.clear();
        }
        run.push_back({tokenizer.begin(), tokenizer.end()});
        const auto from = [&](Word first) { return text.sliced(first.begin, tokenizer.end() - first.begin); };
        if (tokenizer.word().size() == 1)
            continue;
        for (size_t length = 2; length <= std::min(run.size(), longestName); ++length)
            if (const Word first = run[run.size() - length];
                !text[first.begin].isLower() || text[first.end] == '.') // In an address, a name has no capitals.
                addOnce(found, bearing(nameIn(from(first))));
        if (surname && run.size() == 1)
            addOnce(found, bearing(nameIn(givenNameFirst(from(*surname)))));
    }
    return found;
}

} // namespace winnow
