#include "engine/expertise/advice.h"

#include "engine/expertise/lessons.h"
#include "engine/expertise/prose.h"

#include <algorithm>
#include <numeric>

namespace winnow {
namespace {

constexpr size_t mostSuggestions = 3;
constexpr qsizetype mostCharactersSearched = 12'000;
/// Advice leaves out a practice or an attorney that scores less than this share of the best.
constexpr float practiceCutoff = 0.6F;
constexpr float attorneyCutoff = 0.25F;
/// What belonging to the practice adds, so that there is someone to ask even if no bio matches.
constexpr float membership = 0.01F;
/// What a strong clue in a bio adds. Cosines alone would favour the shortest bios.
constexpr float sharedClueWeight = 0.3F;

/// `likely` has a score for each practice, which is 0 unless the practice is advised.
std::vector<SuggestedAttorney> attorneysToAsk(const Advisor& advisor, const std::vector<float>& likely,
                                              const Clues& clues)
{
    const float leading = std::ranges::max(likely);
    const Experience experience(advisor, countsOf(clues));
    std::vector<float> scores(advisor.firm.attorneys.size());
    for (int attorney = 0; attorney < std::ssize(scores); ++attorney) {
        const std::vector<int>& own = advisor.lessons->practicesOf[attorney];
        if (own.empty() || !advisor.maySuggest(attorney))
            continue;
        const int practice = std::ranges::max(own, {}, [&](int each) { return likely[each]; });
        if (likely[practice] == 0)
            continue;
        // The leading practice comes well before the next, and a recorded one before an inferred one.
        const bool isInferred = advisor.lessons->entries[attorney].practices.empty();
        const float standing = std::pow(likely[practice] / leading, 4.0F) * (isInferred ? 0.6F : 1);
        const std::vector<float> shared =
            advisor.lessons->signs.sharedWith(advisor.corpus->countsOf(attorney), clues, practice);
        scores[attorney] = standing * (std::sqrt(std::max(0.0F, experience.fromMatters()[attorney])) +
                                       experience.fromBios()[attorney] / 2 +
                                       sharedClueWeight * std::reduce(shared.begin(), shared.end()) + membership);
    }
    std::vector<SuggestedAttorney> attorneys;
    for (const int attorney : bestPlaces(scores, mostSuggestions, attorneyCutoff))
        attorneys.push_back(experience.suggestion(attorney, scores[attorney], likely, clues));
    return attorneys;
}

std::vector<AttorneyOnDocument> attorneysOn(const Document& document, const AttorneyNames& names)
{
    const Metadata& about = document.metadata;
    std::vector<AttorneyOnDocument> present;
    for (const auto& [place, whole] : {std::pair{"From", &about.from},
                                       {"To", &about.to},
                                       {"Cc", &about.cc},
                                       {"Bcc", &about.bcc},
                                       {"Named", &document.text}}) {
        const QString text = whole->left(mostCharactersSearched);
        for (const bool isByName : {false, true})
            for (const int attorney : isByName ? names.namedIn(text) : names.addressedIn(text))
                if (std::ranges::count(present, attorney, &AttorneyOnDocument::attorney) == 0)
                    present.push_back({attorney, place, isByName});
    }
    return present;
}

} // namespace

QString describe(const Advisor& advisor, const AttorneyOnDocument& present)
{
    const Attorney& attorney = advisor.firm.attorneys[present.attorney];
    QStringList facts{present.place};
    if (present.isByName && present.place != "Named")
        facts << "by name only";
    if (attorney.hasDeparted())
        facts << "departed";
    if (advisor.screened.contains(attorney.id))
        facts << "screened";
    return facts.join(", ");
}

Advice adviceOn(const Document& document, const Advisor& advisor)
{
    const Clues clues = cluesIn(proseOf(document.metadata.subject + '\n' + document.text), advisor.corpus->lexicon);
    const std::vector<float> evidence = advisor.lessons->signs.evidence(clues);
    std::vector<float> likely(evidence.size());
    Advice advice{.present = attorneysOn(document, advisor.lessons->names)};
    for (const int practice : bestPlaces(evidence, mostSuggestions, practiceCutoff)) {
        if (evidence[practice] < 1)
            break;
        const float odds = evidence[practice] * evidence[practice];
        likely[practice] = odds / (odds + 1);
        advice.practices.push_back({practice, likely[practice]});
    }
    if (!advice.practices.empty())
        advice.toAsk = attorneysToAsk(advisor, likely, clues);
    return advice;
}

} // namespace winnow
