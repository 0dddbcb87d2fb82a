#include "engine/expertise/advisor.h"

#include "engine/expertise/bayes.h"
#include "engine/expertise/prose.h"
#include "engine/expertise/signs.h"
#include "engine/expertise/staffing.h"
#include "engine/text/tokenizer.h"

#include <QHash>
#include <algorithm>
#include <cmath>
#include <numeric>

namespace winnow {
namespace {

constexpr int mostSuggestions = 3;
constexpr int mostWordsInReason = 3;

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

/// The telling words of a text.
struct Clues {
    std::vector<int> stems;        ///< With repeats.
    QHash<int, QString> spellings; ///< How the text first writes each stem.
    int wordCount = 0;             ///< Of the whole text.
};

Clues cluesIn(const QString& text, const Lexicon& lexicon)
{
    Clues clues;
    for (Tokenizer tokenizer(text); tokenizer.next(); ++clues.wordCount) {
        const auto stem = lexicon.find(tokenizer.word());
        if (!stem || !lexicon.isTelling(*stem))
            continue;
        clues.stems.push_back(*stem);
        const QString word = text.sliced(tokenizer.begin(), tokenizer.end() - tokenizer.begin());
        if (!clues.spellings.contains(*stem))
            clues.spellings.insert(*stem, word.isUpper() ? word : word.toLower());
    }
    return clues;
}

} // namespace

struct Advisor::Model {
    Model(Firm source, Corpus corpus)
        : firm(std::move(source)), bayes(corpus), signs(corpus), staffing(corpus), lexicon(std::move(corpus.lexicon)),
          bios(std::move(corpus.bios))
    {
    }

    /// The clues that an attorney's bio shares, most telling first.
    QStringList sharedWords(int attorney, const Clues& clues) const;
    AttorneyScore suggest(int attorney, const Fit& fit, const Clues& clues) const;

    Firm firm;
    Bayes bayes;
    Signs signs;
    Staffing staffing;
    Lexicon lexicon;
    std::vector<Bag> bios;
};

QStringList Advisor::Model::sharedWords(int attorney, const Clues& clues) const
{
    Bag shared;
    for (const auto [stem, value] : bios[attorney])
        if (clues.spellings.contains(stem))
            shared.push_back({stem, value * float(std::ranges::count(clues.stems, stem))});
    std::ranges::stable_sort(shared, std::greater(), &Weight::value);
    QStringList words;
    for (const Weight& weight : shared)
        words << clues.spellings[weight.stem];
    return words;
}

AttorneyScore Advisor::Model::suggest(int attorney, const Fit& fit, const Clues& clues) const
{
    const Attorney& who = firm.attorneys[attorney];
    QStringList facts;
    if (!who.practices.isEmpty())
        facts << who.practices.first();
    if (const QStringList words = sharedWords(attorney, clues); !words.isEmpty())
        facts << "Bio mentions " + words.mid(0, mostWordsInReason).join(", ");
    if (fit.similarMatters > 0)
        facts
            << QString("%1 similar past %2").arg(fit.similarMatters).arg(fit.similarMatters > 1 ? "matters" : "matter");
    return {who.id, who.name.isEmpty() ? who.id : who.name, fit.score, facts.join('\n')};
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
    const std::vector<Fit> fits = m_model->staffing.fits(m_model->lexicon.weigh(text));
    std::vector<double> scores;
    for (const Fit& fit : fits)
        scores.push_back(fit.score);
    const Clues clues = cluesIn(text, m_model->lexicon);
    QList<AttorneyScore> ranking;
    for (const int attorney : best(scores, count))
        ranking << m_model->suggest(attorney, fits[attorney], clues);
    return ranking;
}

Advice Advisor::advise(const QString& text) const
{
    const Clues clues = cluesIn(proseOf(text), m_model->lexicon);
    const std::vector<double> evidence = m_model->signs.evidence(clues.stems);
    const double needed = 1.2 + clues.wordCount / 300.0;
    Advice advice;
    QStringList names;
    for (const int practice : best(evidence, mostSuggestions)) {
        if (evidence[practice] >= needed) {
            names << firm().practices[practice].name;
            advice.practices.append({names.last(), evidence[practice] / (evidence[practice] + needed)});
        }
    }
    const std::vector<Fit> fits = m_model->staffing.fits(m_model->lexicon.weigh(clues.stems));
    std::vector<double> scores(fits.size());
    for (size_t attorney = 0; attorney < fits.size(); ++attorney)
        for (const QString& practice : firm().attorneys[qsizetype(attorney)].practices)
            if (names.contains(practice))
                scores[attorney] = fits[attorney].score;
    for (const int attorney : best(scores, mostSuggestions))
        if (scores[attorney] > 0)
            advice.attorneys << m_model->suggest(attorney, fits[attorney], clues);
    return advice;
}

} // namespace winnow
