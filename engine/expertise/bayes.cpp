#include "engine/expertise/bayes.h"

#include <algorithm>
#include <cmath>

namespace winnow {
namespace {

constexpr double smoothing = 0.02;

} // namespace

Bayes::Bayes(const Corpus& corpus)
    : m_logLikelihoods(corpus.lexicon.size(), std::vector<float>(corpus.practiceCount)),
      m_practiceCount(corpus.practiceCount)
{
    std::vector<double> totals(m_practiceCount, smoothing * corpus.lexicon.size());
    for (const Example& example : corpus.examples) {
        for (const int practice : example.practices) {
            const float share = 1 / float(example.practices.size());
            for (const auto [stem, value] : example.bag) {
                m_logLikelihoods[stem][practice] += share * value;
                totals[practice] += share * value;
            }
        }
    }
    for (auto& row : m_logLikelihoods)
        for (int practice = 0; practice < m_practiceCount; ++practice)
            row[practice] = float(std::log((row[practice] + smoothing) / totals[practice]));
}

std::vector<double> Bayes::probabilities(const Bag& bag) const
{
    std::vector<double> scores(m_practiceCount);
    if (scores.empty())
        return scores;
    for (const auto [stem, value] : bag)
        for (size_t practice = 0; practice < scores.size(); ++practice)
            scores[practice] += value * m_logLikelihoods[stem][practice];
    const double best = std::ranges::max(scores);
    double sum = 0;
    for (double& score : scores)
        sum += score = std::exp(score - best);
    for (double& score : scores)
        score /= sum;
    return scores;
}

} // namespace winnow
