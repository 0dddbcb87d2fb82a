#include "engine/expertise/corpus.h"

#include <QHash>

namespace winnow {
namespace {

/// In lower case, so that the words of a practice's name are not taken for a person's.
QString textOf(const Practice& practice)
{
    return practice.name.toLower() + '\n' + practice.description;
}

QStringList textsOf(const Firm& firm)
{
    QStringList texts;
    for (const Attorney& attorney : firm.attorneys)
        texts << attorney.bio;
    for (const PastMatter& matter : firm.matters)
        texts << matter.narrative;
    for (const Practice& practice : firm.practices)
        texts << textOf(practice);
    return texts;
}

std::vector<int> numbersOf(const QStringList& keys, const QHash<QString, int>& numbers)
{
    std::vector<int> found;
    for (const QString& key : keys)
        if (const auto number = numbers.find(key); number != numbers.end())
            found.push_back(*number);
    return found;
}

} // namespace

Corpus corpusOf(const Firm& firm)
{
    Corpus corpus{Lexicon(textsOf(firm)), int(firm.practices.size())};
    QHash<QString, int> practiceNumbers;
    const auto teach = [&](const Bag& bag, const QStringList& practices) {
        if (auto numbers = numbersOf(practices, practiceNumbers); !numbers.empty() && !bag.empty())
            corpus.examples.push_back({bag, std::move(numbers)});
    };

    for (int number = 0; const Practice& practice : firm.practices) {
        practiceNumbers.insert(practice.name, number++);
        teach(corpus.descriptions.emplace_back(corpus.lexicon.weigh(textOf(practice))), {practice.name});
    }
    QHash<QString, int> attorneyNumbers;
    for (int number = 0; const Attorney& attorney : firm.attorneys) {
        attorneyNumbers.insert(attorney.id, number++);
        corpus.practicesOf.push_back(numbersOf(attorney.practices, practiceNumbers));
        teach(corpus.bios.emplace_back(corpus.lexicon.weigh(attorney.bio)), attorney.practices);
    }
    for (const PastMatter& matter : firm.matters) {
        QStringList teamPractices;
        for (const int attorney : corpus.teams.emplace_back(numbersOf(matter.attorneys, attorneyNumbers)))
            teamPractices += firm.attorneys[attorney].practices;
        teach(corpus.narratives.emplace_back(corpus.lexicon.weigh(matter.narrative)),
              matter.practices.isEmpty() ? teamPractices : matter.practices);
    }
    return corpus;
}

} // namespace winnow
