#include "engine/expertise/signs.h"

#include <algorithm>
#include <cmath>

namespace winnow {

Signs::Signs(const Corpus& corpus)
    : m_strengths(corpus.lexicon.size(), std::vector<float>(corpus.practiceCount)),
      m_practiceCount(corpus.practiceCount)
{
    std::vector<double> texts(m_practiceCount);
    for (const Example& example : corpus.examples) {
        for (const int practice : example.practices) {
            const float share = 1 / float(example.practices.size());
            texts[practice] += share;
            for (const Weight& weight : example.bag)
                m_strengths[weight.stem][practice] += share;
        }
    }
    const auto allTexts = double(corpus.examples.size());
    for (auto& row : m_strengths) {
        double allUses = 0;
        for (const float uses : row)
            allUses += uses;
        for (int practice = 0; practice < m_practiceCount; ++practice) {
            const double uses = row[practice];
            if (uses == 0)
                continue;
            const double inside = uses / (texts[practice] + 2);
            const double outside = (allUses - uses) / (allTexts - texts[practice] + 2);
            row[practice] = float(std::max(0.0, (inside - outside) / (inside + 3 * outside + 0.1)));
        }
    }
}

std::vector<double> Signs::evidence(std::vector<int> stems) const
{
    std::ranges::sort(stems);
    std::vector<double> evidence(m_practiceCount);
    for (auto first = stems.begin(); first != stems.end();) {
        const auto last = std::upper_bound(first, stems.end(), *first);
        for (int practice = 0; practice < m_practiceCount; ++practice)
            evidence[practice] += strength(*first, practice) * (last - first > 1 ? 1.5 : 1);
        first = last;
    }
    return evidence;
}

} // namespace winnow
