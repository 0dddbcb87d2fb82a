#include "engine/expertise/signs.h"

#include <algorithm>
#include <numeric>

namespace winnow {
namespace {

/// Imagined texts without the word, so that a practice with few texts makes no strong sign by one use.
constexpr double unseenTexts = 4;
/// For words of a practice's name and description, which the firm chose to define it.
constexpr double definitionFactor = 1.4;
constexpr double repeatFactor = 1.3;
/// One term of art can be enough for a short email; one ordinary word, which may have another sense, never is.
constexpr double termOfArtStrength = 0.8;
constexpr double strongestOrdinaryWord = 0.55;
/// For a text whose clues are only words that the practice's bios and matters happen to use.
constexpr double circumstantialFactor = 0.7;
/// Each clue counts for this share of the one before it, so no number of weak ones can pass for a subject.
constexpr double fading = 0.7;
/// The strength from which the firm is taken to work in a field of law.
constexpr float commonField = 0.32F;

/// From the shares of texts, inside and outside a practice, that use a word.
double strengthOf(double inside, double outside)
{
    return std::max(0.0, 0.8 * (inside - outside) / (inside + 3 * outside + 0.1));
}

/// The evidence that chance gives some practice in a text with this many different words.
double chanceEvidence(int words)
{
    return 0.7 + 0.002 * words;
}

} // namespace

Signs::Signs(const Corpus& corpus, const std::vector<PracticeExample>& examples)
    : m_corpus(&corpus), m_strengths(corpus.lexicon.size()), m_practiceCount(corpus.practiceCount())
{
    std::vector<double> texts(m_practiceCount);
    for (const PracticeExample& example : examples) {
        if (example.practices.empty() || example.counts->empty())
            continue;
        const float share = 1 / float(example.practices.size());
        for (const int practice : example.practices)
            texts[practice] += share;
        for (const Component use : *example.counts) {
            if (!corpus.lexicon.isWord(use.index))
                continue;
            m_strengths[use.index].resize(m_practiceCount);
            for (const int practice : example.practices)
                m_strengths[use.index][practice] += share;
        }
    }
    const double allTexts = std::reduce(texts.begin(), texts.end());
    for (auto& row : m_strengths) {
        const double allUses = std::reduce(row.begin(), row.end());
        for (size_t practice = 0; practice < row.size(); ++practice) {
            const double uses = row[practice];
            if (uses == 0)
                continue;
            const double inside = uses / (texts[practice] + unseenTexts);
            const double outside = (allUses - uses) / (allTexts - texts[practice] + unseenTexts);
            row[practice] = float(strengthOf(inside, outside));
        }
    }
    for (int practice = 0; practice < m_practiceCount; ++practice)
        for (const Component use : corpus.descriptionOf(practice))
            if (!m_strengths[use.index].empty())
                m_strengths[use.index][practice] *= float(definitionFactor);
}

double Signs::strength(std::uint32_t stem, int practice) const
{
    return m_strengths[stem].empty() ? 0 : m_strengths[stem][practice];
}

double Signs::strength(const Clue& clue, int practice) const
{
    const double repeats = clue.uses > 1 ? repeatFactor : 1;
    double best = clue.stem ? std::min(strongestOrdinaryWord, repeats * strength(*clue.stem, practice)) : 0;
    for (const std::uint32_t field : clue.fields) {
        // In full for the practice that most uses the field's name, unless even that one seldom does.
        if (const double own = strength(field, practice); own > 0)
            best = std::max(best, repeats * termOfArtStrength * own /
                                      std::max(std::ranges::max(m_strengths[field]), commonField));
    }
    return best;
}

std::vector<float> Signs::sharedWith(const SparseVector& counts, const Clues& clues, std::optional<int> practice) const
{
    constexpr double anyClue = 0.05;
    std::vector<float> scores;
    for (const Clue& clue : clues.list) {
        const bool isShared = clue.stem && holdsTerm(counts, *clue.stem);
        scores.push_back(isShared ? float(anyClue + (practice ? strength(clue, *practice) : 0)) : 0);
    }
    return scores;
}

bool Signs::names(const Clue& clue, int practice) const
{
    if (!clue.fields.empty())
        return strength(clue, practice) > termOfArtStrength / 2;
    return clue.stem && holdsTerm(m_corpus->descriptionOf(practice), *clue.stem);
}

double Signs::evidence(const Clues& clues, int practice, std::optional<int> leader) const
{
    std::vector<double> strengths;
    for (const Clue& clue : clues.list) {
        const double own = strength(clue, practice);
        strengths.push_back(leader ? own - std::min(own, strength(clue, *leader)) / 2 : own);
    }
    std::ranges::sort(strengths);
    double sum = 0;
    for (const double value : strengths)
        sum = value + fading * sum;
    if (std::ranges::none_of(clues.list, [&](const Clue& clue) { return names(clue, practice); }))
        sum *= circumstantialFactor;
    return sum / chanceEvidence(clues.words);
}

std::vector<float> Signs::evidence(const Clues& clues) const
{
    std::vector<float> all(m_practiceCount);
    for (int practice = 0; practice < m_practiceCount; ++practice)
        all[practice] = float(evidence(clues, practice));
    const auto leader = int(std::ranges::max_element(all) - all.begin());
    for (int practice = 0; practice < m_practiceCount; ++practice)
        if (practice != leader)
            all[practice] = float(evidence(clues, practice, leader));
    return all;
}

} // namespace winnow
