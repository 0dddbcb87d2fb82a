#include "engine/expertise/staffing.h"

#include "engine/expertise/lessons.h"
#include "engine/text/wording.h"

#include <algorithm>
#include <numeric>

namespace winnow {
namespace {

/// A past matter is called similar from this cosine, if it is also at least half as close as the closest.
constexpr float similarCosine = 0.12F;
constexpr size_t mostVoters = 150;
/// Votes count for more in the matter's own practice. A bio is squared, so that only a strong match rivals real work;
/// that and belonging to the practice rank those who have no matters yet.
constexpr float practiceFactor = 2, bioWeight = 0.3F, membership = 0.005F;
constexpr size_t mostWordsInReason = 3;
constexpr size_t mostMattersShown = 8;

/// The attorney's own practice with the highest of `scores`, if they have any.
std::optional<int> nearestPractice(const Advisor& advisor, int attorney, const std::vector<float>& scores)
{
    const std::vector<int>& own = advisor.lessons->practicesOf[attorney];
    if (own.empty())
        return std::nullopt;
    return std::ranges::max(own, {}, [&](int practice) { return scores[practice]; });
}

/// A narrative, and every attorney's score for it; less than any other for one who may not be suggested.
struct Staffing {
    Staffing(const Advisor& advisor, const QString& text)
        : counts(advisor.corpus->lexicon.count(text)), likelihoods(advisor.lessons->classifier.likelihoods(counts)),
          clues(cluesIn(text, advisor.corpus->lexicon)), experience(advisor, counts)
    {
        for (int attorney = 0; attorney < advisor.firm.attorneys.size(); ++attorney) {
            const auto practice = nearestPractice(advisor, attorney, likelihoods);
            const float fit = practice ? likelihoods[*practice] : 0;
            const float bio = experience.fromBios()[attorney];
            const float score = experience.fromMatters()[attorney] * (1 + practiceFactor * fit) +
                                bioWeight * bio * bio + membership * fit;
            scores.push_back(advisor.maySuggest(attorney) ? score : barred);
        }
    }

    SuggestedAttorney suggestion(int attorney) const
    {
        return experience.suggestion(attorney, scores[attorney], likelihoods, clues);
    }

    static constexpr float barred = std::numeric_limits<float>::lowest();
    SparseVector counts;
    std::vector<float> likelihoods;
    Clues clues;
    Experience experience;
    std::vector<float> scores;
};

/// The classifier tends to pick one practice, so a matter also gets those for which it has clear signs of their own.
std::vector<PracticeScore> practicesIn(const Advisor& advisor, const Staffing& staffing)
{
    if (staffing.clues.list.empty())
        return {};
    std::vector<PracticeScore> practices = standingOut(staffing.likelihoods);
    const std::vector<float> evidence = advisor.lessons->signs.evidence(staffing.clues);
    for (const int practice : bestPlaces(evidence, 3, 0.6F))
        if (evidence[practice] >= 1 && std::ranges::count(practices, practice, &PracticeScore::practice) == 0)
            practices.push_back({practice, staffing.likelihoods[practice]});
    return practices;
}

} // namespace

QString reasonFor(const Firm& firm, const SuggestedAttorney& suggestion)
{
    QStringList facts;
    if (suggestion.practice)
        facts << firm.practices[*suggestion.practice].name + (suggestion.isInferred ? " (inferred)" : "");
    if (!suggestion.sharedWords.isEmpty())
        facts << "Bio matches: " + suggestion.sharedWords.join(", ");
    if (const std::vector<int>& matters = suggestion.similarMatters; !matters.empty()) {
        facts << counted(std::ssize(matters), "similar past matter");
        const auto quotable =
            std::ranges::find_if(matters, [&](int each) { return firm.matters[each].isPublishable(); });
        if (quotable != matters.end())
            facts.last() += (matters.size() > 1 ? ", such as “" : ": “") + firm.matters[*quotable].shownTitle() + "”";
    }
    return facts.join('\n');
}

Experience::Experience(const Advisor& advisor, const SparseVector& counts)
    : m_advisor(advisor), m_likeness(advisor.corpus->matters.products(advisor.corpus->likeness(counts))),
      m_fromMatters(advisor.firm.attorneys.size()),
      m_fromBios(advisor.corpus->bios.products(advisor.corpus->subject(counts)))
{
    const Corpus& corpus = *advisor.corpus;
    std::vector<float> staffed = m_likeness;
    for (size_t matter = 0; matter < staffed.size(); ++matter)
        if (corpus.teams[matter].empty())
            staffed[matter] = 0;
    const std::vector<int> voters = bestPlaces(staffed, mostVoters, 0);
    std::vector<SparseVector> nearest;
    for (const int matter : voters)
        nearest.push_back(corpus.likeness(corpus.countsOf(advisor.firm.entryOfMatter(matter))));
    const auto between = [&](size_t one, size_t other) { return dotOfSorted(nearest[one], nearest[other]); };
    for (const auto [matter, vote] : neighbourVotes(voters, m_likeness, between))
        for (const int attorney : corpus.teams[matter])
            m_fromMatters[attorney] += vote;
    m_similarFrom = std::max(similarCosine, voters.empty() ? 0 : m_likeness[voters.front()] / 2);
}

std::vector<SimilarMatter> Experience::closestMatters(size_t count, Confidential confidential) const
{
    std::vector<float> eligible = m_likeness;
    for (int matter = 0; matter < std::ssize(eligible); ++matter)
        if (eligible[matter] < similarCosine / 2 ||
            (confidential == Confidential::LeftOut && !m_advisor.firm.matters[matter].isPublishable()))
            eligible[matter] = 0;
    std::vector<SimilarMatter> closest;
    for (const int matter : bestPlaces(eligible, count, 0.4F))
        closest.push_back({matter, m_likeness[matter]});
    return closest;
}

SuggestedAttorney Experience::suggestion(int attorney, float score, const std::vector<float>& likelihoods,
                                         const Clues& clues) const
{
    // Of their practices that the text is about, the reason names the one for which their bio says most.
    const Signs& signs = m_advisor.lessons->signs;
    const SparseVector& bio = m_advisor.corpus->countsOf(attorney);
    SuggestedAttorney made{attorney, score, nearestPractice(m_advisor, attorney, likelihoods)};
    const float bar = made.practice ? likelihoods[*made.practice] / 3 : 0;
    float most = 0;
    for (const int practice : m_advisor.lessons->practicesOf[attorney]) {
        const std::vector<float> own = signs.sharedWith(bio, clues, practice);
        if (const float sum = std::reduce(own.begin(), own.end()); likelihoods[practice] > bar && sum > most)
            std::tie(most, made.practice) = std::pair(sum, practice);
    }
    made.isInferred = made.practice && m_advisor.lessons->entries[attorney].practices.empty();
    const std::vector<float> shared = signs.sharedWith(bio, clues, made.practice);
    for (const int clue : bestPlaces(shared, mostWordsInReason, 0.25F))
        made.sharedWords << clues.list[clue].spelling;
    for (const int matter : m_advisor.corpus->mattersOf[attorney])
        if (m_likeness[matter] >= m_similarFrom)
            made.similarMatters.push_back(matter);
    std::ranges::sort(made.similarMatters, {}, [this](int matter) { return std::pair(-m_likeness[matter], matter); });
    return made;
}

std::vector<SuggestedAttorney> rankAttorneys(const Advisor& advisor, const QString& text, size_t count)
{
    const Staffing staffing(advisor, text);
    std::vector<SuggestedAttorney> ranking;
    for (const int attorney : bestPlaces(staffing.scores, count))
        if (advisor.maySuggest(attorney))
            ranking.push_back(staffing.suggestion(attorney));
    return ranking;
}

TeamProposal proposeTeam(const Advisor& advisor, const QString& text, size_t size)
{
    const Staffing staffing(advisor, text);
    TeamProposal proposal{practicesIn(advisor, staffing),
                          staffing.experience.closestMatters(mostMattersShown, Experience::Confidential::Included),
                          staffing.experience.closestMatters(mostMattersShown, Experience::Confidential::LeftOut)};
    std::vector<int> ranking = bestPlaces(staffing.scores, staffing.scores.size());
    std::erase_if(ranking, [&](int attorney) { return !advisor.maySuggest(attorney); });
    const auto covered = [&](int attorney) {
        std::vector<int> practices;
        for (const PracticeScore& likely : proposal.practices)
            if (std::ranges::count(advisor.lessons->practicesOf[attorney], likely.practice) > 0)
                practices.push_back(likely.practice);
        return practices;
    };

    QSet<int> chosen;
    for (const PracticeScore& likely : proposal.practices) {
        const auto best = std::ranges::find_if(
            ranking, [&](int attorney) { return std::ranges::count(covered(attorney), likely.practice) > 0; });
        if (best == ranking.end())
            proposal.uncovered.push_back(likely.practice);
        else
            chosen << *best;
    }
    auto open = qsizetype(size) - chosen.size();
    for (const int attorney : ranking) {
        if (open <= 0 && !chosen.contains(attorney))
            continue;
        SuggestedAttorney member = staffing.suggestion(attorney);
        if (covered(attorney).empty() && member.similarMatters.empty() && member.sharedWords.size() < 2)
            continue;
        open -= chosen.contains(attorney) ? 0 : 1;
        proposal.team.push_back(std::move(member));
        proposal.covers.push_back(covered(attorney));
    }
    return proposal;
}

} // namespace winnow
