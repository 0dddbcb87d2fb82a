#include "engine/expertise/lessons.h"

#include <algorithm>

namespace winnow {
namespace {

/// The entries' examples, in which a matter with no practices takes its team's.
std::vector<PracticeExample> withTeamPractices(std::vector<PracticeExample> examples, const Advisor& advisor)
{
    for (int matter = 0; matter < advisor.firm.matters.size(); ++matter) {
        PracticeExample& example = examples[advisor.firm.entryOfMatter(matter)];
        if (!example.practices.empty() || example.isCorrected)
            continue;
        for (const int attorney : advisor.corpus->teams[matter])
            for (const int practice : examples[attorney].practices)
                if (std::ranges::count(example.practices, practice) == 0)
                    example.practices.push_back(practice);
    }
    return examples;
}

} // namespace

std::vector<PracticeScore> standingOut(const std::vector<float>& likelihoods)
{
    constexpr size_t most = 3;
    constexpr float cutoff = 0.4F;
    // Well above an even share, which is what every practice gets for a text that says nothing.
    const auto taught = float(std::ranges::count_if(likelihoods, [](float each) { return each > 0; }));
    const float bar = std::min(2.5F / taught, (1 + 1 / taught) / 3 + 0.15F);
    std::vector<PracticeScore> best;
    for (const int practice : bestPlaces(likelihoods, most, cutoff))
        if (likelihoods[practice] >= bar / (best.empty() ? 1 : 2))
            best.push_back({practice, likelihoods[practice]});
        else
            break;
    return best;
}

std::vector<float> likelihoodsOf(int entry, const PracticeClassifier& classifier, const Advisor& advisor,
                                 const std::vector<PracticeExample>& entries)
{
    static const std::vector<int> none;
    const bool hasText = !entries[entry].counts->empty();
    SparseVector counts = *entries[entry].counts;
    std::vector<float> worked(advisor.firm.practices.size());
    float tagged = 0;
    for (const int matter :
         advisor.firm.kindOf(entry) == EntryKind::Attorney ? advisor.corpus->mattersOf[entry] : none) {
        const PracticeExample& example = entries[advisor.firm.entryOfMatter(matter)];
        if (!hasText)
            appendComponents(counts, *example.counts);
        tagged += example.practices.empty() ? 0 : 1;
        for (const int practice : example.practices)
            worked[practice] += 1 / float(example.practices.size());
    }
    std::vector<float> likelihoods =
        counts.empty() ? std::vector<float>(worked.size()) : classifier.likelihoods(merged(std::move(counts)));
    // A specialist joins other practices' matters, so they never outweigh a bio.
    const float share = (hasText ? 0.4F : 1) * tagged / (tagged + 2);
    for (size_t practice = 0; practice < likelihoods.size() && tagged > 0; ++practice)
        likelihoods[practice] += share * (worked[practice] / tagged - likelihoods[practice]);
    return likelihoods;
}

Advisor learnFirm(Firm firm, const std::stop_token& stop)
{
    auto corpus = std::make_shared<const Corpus>(firm, stop);
    return relearned({std::move(firm), {}, std::move(corpus)}, stop);
}

Advisor relearned(Advisor advisor, const std::stop_token& stop)
{
    const Firm& firm = advisor.firm;
    const Corpus& corpus = *advisor.corpus;
    std::vector<PracticeExample> entries = examplesOf(firm, corpus);
    const std::vector<PracticeExample> definitions = definitionsOf(firm, corpus, entries);
    std::vector<PracticeExample> examples = withTeamPractices(entries, advisor);
    PracticeClassifier classifier(corpus, firm.learner, corpus.practiceCount(), examples, definitions, stop);

    std::vector<std::vector<int>> practicesOf;
    for (int attorney = 0; attorney < firm.attorneys.size(); ++attorney) {
        const PracticeExample& own = entries[attorney];
        std::vector<int>& practices = practicesOf.emplace_back(own.practices);
        if (!practices.empty())
            continue;
        for (const PracticeScore& likely : standingOut(likelihoodsOf(attorney, classifier, advisor, entries)))
            if (std::ranges::count(own.rejected, likely.practice) == 0)
                practices.push_back(likely.practice);
    }

    for (size_t description = 1; description < definitions.size(); description += 2)
        examples.push_back(definitions[description]);
    advisor.lessons = std::make_shared<const FirmLessons>(FirmLessons{std::move(classifier), Signs(corpus, examples),
                                                                      AttorneyNames(firm.attorneys), std::move(entries),
                                                                      std::move(practicesOf)});
    return advisor;
}

std::vector<PracticeScore> rankPractices(const Advisor& advisor, const QString& text)
{
    const std::vector<float> likelihoods = advisor.lessons->classifier.likelihoods(advisor.corpus->lexicon.count(text));
    std::vector<PracticeScore> ranking;
    for (const int practice : bestPlaces(likelihoods, likelihoods.size(), 0))
        ranking.push_back({practice, likelihoods[practice]});
    return ranking;
}

} // namespace winnow
