#include "engine/expertise/profile.h"

#include "engine/expertise/audit.h"
#include "engine/expertise/lessons.h"
#include "engine/text/tokenizer.h"

#include <algorithm>

namespace winnow {
namespace {

QStringList sentencesOf(const QString& text)
{
    constexpr qsizetype longest = 400;
    std::vector<qsizetype> starts;
    for (Tokenizer tokenizer(text); tokenizer.next();) {
        qsizetype start = tokenizer.begin();
        while (tokenizer.breakBefore() != Break::None && start > 0 &&
               QStringView(u"\"“‘($€£").contains(text[start - 1]))
            --start;
        if (tokenizer.breakBefore() != Break::None)
            starts.push_back(start);
    }
    starts.push_back(text.size());
    QStringList sentences;
    for (size_t next = 1; next < starts.size(); ++next) {
        const QString sentence = text.sliced(starts[next - 1], starts[next] - starts[next - 1]).simplified();
        sentences << (sentence.size() > longest ? sentence.left(longest) + "…" : sentence);
    }
    return sentences;
}

bool belongsTo(const Advisor& advisor, int entry, int practice)
{
    return advisor.firm.entry(entry).practices().contains(advisor.firm.practices[practice].name) ||
           std::ranges::count(inferredPractices(advisor, entry), practice, &PracticeScore::practice) > 0;
}

} // namespace

QString nameOf(TagStanding standing)
{
    return QStringList{"recorded", "accepted", "inferred", "rejected"}[int(standing)];
}

QStringList supportingSentences(const Advisor& advisor, int entry, int practice)
{
    constexpr size_t most = 2;
    constexpr float leastShare = 0.5F;
    const QStringList sentences = sentencesOf(advisor.firm.textOf(entry));
    // A word that no other text has points to a practice only because this entry is tagged with it.
    const auto isOwnWord = [&corpus = *advisor.corpus, practice](const Clue& clue) {
        return clue.fields.empty() && !holdsTerm(corpus.descriptionOf(practice), *clue.stem) &&
               corpus.bios.having(*clue.stem).size() + corpus.matters.having(*clue.stem).size() < 2;
    };
    std::vector<float> scores;
    for (const QString& sentence : sentences) {
        // A sentence supports a practice if its clues point there about as much as anywhere.
        Clues clues = cluesIn(sentence, advisor.corpus->lexicon);
        std::erase_if(clues.list, isOwnWord);
        const auto own = float(advisor.lessons->signs.evidence(clues, practice));
        const bool supports =
            own > 0.2F && own >= leastShare * std::ranges::max(advisor.lessons->signs.evidence(clues));
        scores.push_back(supports ? own : 0);
    }
    QStringList best;
    for (const int sentence : bestPlaces(scores, most, leastShare))
        best << sentences[sentence];
    return best;
}

std::vector<SupportedPractice> practicesWithSupport(const Advisor& advisor, int entry)
{
    const Firm& firm = advisor.firm;
    const FirmEntry& own = firm.entry(entry);
    std::vector<SupportedPractice> all;
    for (const QString& name : own.practices())
        all.push_back(
            {firm.practiceNamed(name), own.verdicts.value(name) ? TagStanding::Accepted : TagStanding::Recorded});
    for (const PracticeScore& likely : inferredPractices(advisor, entry))
        all.push_back({likely.practice, TagStanding::Inferred});
    for (SupportedPractice& each : all) {
        each.sentences = supportingSentences(advisor, entry, each.practice);
        if (firm.kindOf(entry) == EntryKind::Attorney)
            for (const int matter : advisor.corpus->mattersOf[entry])
                if (belongsTo(advisor, firm.entryOfMatter(matter), each.practice))
                    each.matters.push_back(matter);
    }
    for (int practice = 0; practice < firm.practices.size(); ++practice)
        if (!own.verdicts.value(firm.practices[practice].name, true))
            all.push_back({practice, TagStanding::Rejected});
    return all;
}

std::vector<int> similarAttorneys(const Advisor& advisor, int attorney, size_t count)
{
    constexpr float samePractice = 0.08F;
    constexpr float sharedWork = 0.25F;
    const Corpus& corpus = *advisor.corpus;
    std::vector<float> scores = corpus.bios.products(corpus.subject(corpus.countsOf(attorney)));
    for (const int matter : corpus.mattersOf[attorney])
        for (const int colleague : corpus.teams[matter])
            scores[colleague] +=
                sharedWork / std::sqrt(float(corpus.mattersOf[attorney].size() * corpus.mattersOf[colleague].size()));
    const std::vector<int>& own = advisor.lessons->practicesOf[attorney];
    for (int other = 0; other < std::ssize(scores); ++other) {
        if (std::ranges::find_first_of(own, advisor.lessons->practicesOf[other]) != own.end())
            scores[other] += samePractice;
        if (other == attorney || !advisor.maySuggest(other))
            scores[other] = 0;
    }
    return bestPlaces(scores, count, 0.4F);
}

} // namespace winnow
