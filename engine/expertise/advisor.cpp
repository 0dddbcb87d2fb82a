#include "engine/expertise/advisor.h"

#include "engine/expertise/bayes.h"
#include "engine/expertise/prose.h"
#include "engine/expertise/signs.h"
#include "engine/expertise/staffing.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace winnow {
namespace {

constexpr int mostSuggestions = 3;
constexpr int mostWordsInReason = 3;
/// Advice leaves out a practice, an attorney or a word that scores less than this share of the best.
constexpr double practiceCutoff = 0.6;
constexpr double attorneyCutoff = 0.25;
constexpr double wordCutoff = 0.25;
/// What belonging to the practice adds to a Fit, so that there is someone to ask even if no bio matches.
constexpr double membership = 0.01;
/// What a strong clue in a bio adds to a Fit, whose cosines alone would favour the shortest bios.
constexpr double sharedClueWeight = 0.3;

/// The places of the `count` highest scores, best first. Ties keep their order.
std::vector<int> best(const std::vector<double>& scores, qsizetype count)
{
    std::vector<int> places(scores.size());
    std::iota(places.begin(), places.end(), 0);
    const auto end = places.begin() + std::clamp<qsizetype>(count, 0, std::ssize(places));
    std::ranges::partial_sort(places, end, {}, [&](int place) { return std::pair(-scores[place], place); });
    places.erase(end, places.end());
    return places;
}

/// Likewise, but only scores over `cutoff` times the highest, and so none that is 0.
std::vector<int> best(const std::vector<double>& scores, qsizetype count, double cutoff)
{
    std::vector<int> places = best(scores, count);
    const double bar = places.empty() ? 0 : cutoff * scores[places.front()];
    std::erase_if(places, [&](int place) { return scores[place] <= bar; });
    return places;
}

QString reasonFor(const QString& practice, const QStringList& words, int similarMatters)
{
    QStringList facts;
    if (!practice.isEmpty())
        facts << practice;
    if (!words.isEmpty())
        facts << "Bio matches: " + words.join(", ");
    if (similarMatters > 0)
        facts << QString("%1 similar past %2").arg(similarMatters).arg(similarMatters > 1 ? "matters" : "matter");
    return facts.join('\n');
}

} // namespace

struct Advisor::Model {
    Model(Firm source, Corpus corpus)
        : firm(std::move(source)), bayes(corpus), signs(corpus), staffing(corpus), lexicon(std::move(corpus.lexicon)),
          bios(std::move(corpus.bios)), practicesOf(std::move(corpus.practicesOf))
    {
    }

    /// The attorney's own practice with the highest of `scores`, if they have any.
    std::optional<int> closestPractice(int attorney, const std::vector<double>& scores) const;
    /// For each clue, how much it says for the attorney in `practice`; 0 if their bio lacks it.
    std::vector<double> sharedClues(int attorney, std::optional<int> practice, const Clues& clues) const;
    AttorneyScore suggest(int attorney, std::optional<int> practice, Fit fit, const Clues& clues) const;
    /// `likely` has a score for each practice, which is 0 unless the practice is advised.
    QList<AttorneyScore> attorneysToAsk(const std::vector<double>& likely, const Clues& clues) const;

    Firm firm;
    Bayes bayes;
    Signs signs;
    Staffing staffing;
    Lexicon lexicon;
    std::vector<Bag> bios;
    std::vector<std::vector<int>> practicesOf;
};

std::optional<int> Advisor::Model::closestPractice(int attorney, const std::vector<double>& scores) const
{
    if (practicesOf[attorney].empty())
        return std::nullopt;
    return std::ranges::max(practicesOf[attorney], {}, [&](int practice) { return scores[practice]; });
}

std::vector<double> Advisor::Model::sharedClues(int attorney, std::optional<int> practice, const Clues& clues) const
{
    constexpr double anyClue = 0.05;
    std::vector<double> scores;
    for (const Clue& clue : clues.list) {
        const bool shared = clue.stem && holds(bios[attorney], *clue.stem);
        scores.push_back(shared ? anyClue + (practice ? signs.strength(clue, *practice) : 0) : 0);
    }
    return scores;
}

AttorneyScore Advisor::Model::suggest(int attorney, std::optional<int> practice, Fit fit, const Clues& clues) const
{
    const std::vector<double> shared = sharedClues(attorney, practice, clues);
    QStringList words;
    for (const int clue : best(shared, mostWordsInReason, wordCutoff))
        words << clues.list[clue].spelling;
    const Attorney& who = firm.attorneys[attorney];
    return {who.id, who.name.isEmpty() ? who.id : who.name, fit.score,
            reasonFor(practice ? firm.practices[*practice].name : QString(), words, fit.similarMatters)};
}

QList<AttorneyScore> Advisor::Model::attorneysToAsk(const std::vector<double>& likely, const Clues& clues) const
{
    const int leader = best(likely, 1).front();
    std::vector<Fit> fits = staffing.fits(bagOf(clues, lexicon));
    std::vector<double> scores(fits.size());
    for (int attorney = 0; attorney < std::ssize(fits); ++attorney) {
        const auto practice = closestPractice(attorney, likely);
        // The leading practice comes well before the next. Tags are patchy, so an attorney with none stands on their
        // experience alone.
        const double standing = practice ? std::pow(likely[*practice] / likely[leader], 4) : 0.5;
        if (standing == 0)
            continue;
        const std::vector<double> shared = sharedClues(attorney, practice.value_or(leader), clues);
        const double experience = fits[attorney].score + sharedClueWeight * std::reduce(shared.begin(), shared.end());
        const bool hasGrounds = fits[attorney].similarMatters > 0 || experience > fits[attorney].score;
        if (practice || hasGrounds)
            scores[attorney] = fits[attorney].score = standing * (experience + membership);
    }
    QList<AttorneyScore> attorneys;
    for (const int attorney : best(scores, mostSuggestions, attorneyCutoff))
        attorneys << suggest(attorney, closestPractice(attorney, likely), fits[attorney], clues);
    return attorneys;
}

Advisor::Advisor(Firm firm)
{
    Corpus corpus = corpusOf(firm);
    m_model = std::make_shared<const Model>(std::move(firm), std::move(corpus));
}

const Firm& Advisor::firm() const
{
    return m_model->firm;
}

QList<PracticeScore> Advisor::classify(const QString& text) const
{
    const std::vector<double> scores = m_model->bayes.probabilities(m_model->lexicon.weigh(text));
    QList<PracticeScore> ranking;
    for (const int practice : best(scores, std::ssize(scores)))
        ranking.append({firm().practices[practice].name, scores[practice]});
    return ranking;
}

QList<AttorneyScore> Advisor::staff(const QString& text, int count) const
{
    const Bag bag = m_model->lexicon.weigh(text);
    const std::vector<Fit> fits = m_model->staffing.fits(bag);
    std::vector<double> scores(fits.size());
    std::ranges::transform(fits, scores.begin(), &Fit::score);
    const std::vector<double> likely = m_model->bayes.probabilities(bag);
    const Clues clues = cluesIn(text, m_model->lexicon);
    QList<AttorneyScore> ranking;
    for (const int attorney : best(scores, count))
        ranking << m_model->suggest(attorney, m_model->closestPractice(attorney, likely), fits[attorney], clues);
    return ranking;
}

Advice Advisor::advise(const QString& text) const
{
    const Clues clues = cluesIn(proseOf(text), m_model->lexicon);
    const std::vector<double> evidence = m_model->signs.evidence(clues);
    std::vector<double> likely(evidence.size());
    Advice advice;
    for (const int practice : best(evidence, mostSuggestions, practiceCutoff)) {
        if (evidence[practice] < 1)
            break;
        const double odds = evidence[practice] * evidence[practice];
        likely[practice] = odds / (odds + 1);
        advice.practices.append({firm().practices[practice].name, likely[practice]});
    }
    if (!advice.practices.isEmpty())
        advice.attorneys = m_model->attorneysToAsk(likely, clues);
    return advice;
}

} // namespace winnow
