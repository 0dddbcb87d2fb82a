#include "engine/expertise/corpus.h"

#include "engine/expertise/starter.h"
#include "engine/text/error.h"

#include <QSet>

namespace winnow {
namespace {

Lexicon lexiconOf(const Firm& firm, std::vector<SparseVector>& counts, const std::stop_token& stop)
{
    Lexicon lexicon(firm);
    const auto entries = size_t(firm.entryCount());
    counts.resize(entries + 2 * size_t(firm.practices.size()));
    for (size_t place = entries; const Practice& practice : firm.practices) {
        // In lower case, so that the words of a practice's name are not taken for mere names.
        const QString name = practice.name.toLower();
        const QString starter = firm.usesStarterList ? QString() : starterDescriptionFor(name);
        counts[place] = lexicon.learn(name);
        counts[place++ + firm.practices.size()] = lexicon.learn(
            name + "\n\n" + practice.description + "\n\n" + (starter == practice.description ? QString() : starter));
    }
    for (int entry = 0; entry < firm.entryCount(); ++entry) {
        throwIfStopped(stop);
        QString text = firm.textOf(entry);
        if (firm.kindOf(entry) == EntryKind::Matter)
            for (const QString& more : QStringList{firm.matterAt(entry).client} + firm.entry(entry).industries)
                text += "\n\n" + more;
        counts[entry] = lexicon.learn(text);
    }
    return lexicon;
}

} // namespace

Corpus::Corpus(const Firm& firm, const std::stop_token& stop)
    : m_entries(firm.entryCount()), lexicon(lexiconOf(firm, m_counts, stop)),
      paper(lexicon, m_counts, TermWeights::Purpose::Paper), subject(lexicon, m_counts, TermWeights::Purpose::Subject),
      likeness(lexicon, std::span(m_counts).subspan(firm.attorneys.size(), firm.matters.size()),
               TermWeights::Purpose::Likeness),
      teams(firm.matters.size()), mattersOf(firm.attorneys.size())
{
    QHash<QString, int> numbers;
    for (int attorney = 0; attorney < firm.attorneys.size(); ++attorney) {
        numbers.insert(firm.attorneys[attorney].id, attorney);
        bios.add(subject(countsOf(attorney)));
    }
    for (int matter = 0; matter < firm.matters.size(); ++matter) {
        throwIfStopped(stop);
        matters.add(likeness(countsOf(firm.entryOfMatter(matter))));
        for (const QString& id : firm.matters[matter].attorneys) {
            if (const auto attorney = numbers.constFind(id); attorney != numbers.cend()) {
                teams[matter].push_back(*attorney);
                mattersOf[*attorney].push_back(matter);
            }
        }
    }
}

std::vector<PracticeExample> examplesOf(const Firm& firm, const Corpus& corpus)
{
    QHash<QString, int> numbers;
    for (int number = 0; number < firm.practices.size(); ++number)
        numbers.insert(firm.practices[number].name, number);
    const auto numbered = [&](const QStringList& names) {
        std::vector<int> found;
        for (const QString& name : names)
            if (const auto number = numbers.constFind(name); number != numbers.cend())
                found.push_back(*number);
        return found;
    };
    std::vector<PracticeExample> examples;
    for (int number = 0; number < firm.entryCount(); ++number) {
        const FirmEntry& entry = firm.entry(number);
        examples.push_back({&corpus.countsOf(number), numbered(entry.practices()), numbered(entry.verdicts.keys(false)),
                            !entry.verdicts.isEmpty()});
    }
    return examples;
}

std::vector<PracticeExample> definitionsOf(const Firm& firm, const Corpus& corpus,
                                           const std::vector<PracticeExample>& entries)
{
    QSet<QString> headings;
    for (const Practice& practice : firm.practices)
        headings << practice.group;
    std::vector<bool> isTag(firm.practices.size());
    for (const PracticeExample& entry : entries)
        for (const int practice : entry.practices)
            isTag[practice] = true;
    std::vector<PracticeExample> definitions;
    for (int practice = 0; practice < firm.practices.size(); ++practice) {
        if (isTag[practice] || !headings.contains(firm.practices[practice].name)) {
            definitions.push_back({&corpus.nameOf(practice), {practice}});
            definitions.push_back({&corpus.descriptionOf(practice), {practice}});
        }
    }
    return definitions;
}

} // namespace winnow
