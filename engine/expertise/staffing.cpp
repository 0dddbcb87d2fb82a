#include "engine/expertise/staffing.h"

#include <cmath>

namespace winnow {
namespace {

/// The cosine from which a past matter is called similar.
constexpr double similarCosine = 0.2;
constexpr double bioWeight = 0.5;

} // namespace

Cosines::Cosines(const std::vector<Bag>& bags) : m_count(bags.size())
{
    for (int i = 0; i < std::ssize(bags); ++i)
        for (const auto [stem, value] : bags[i])
            m_postings[stem].push_back({i, value});
}

std::vector<double> Cosines::with(const Bag& bag) const
{
    std::vector<double> cosines(m_count);
    for (const auto [stem, value] : bag)
        if (const auto postings = m_postings.find(stem); postings != m_postings.end())
            for (const Posting& posting : postings->second)
                cosines[posting.bag] += value * posting.value;
    return cosines;
}

Staffing::Staffing(const Corpus& corpus) : m_bios(corpus.bios), m_narratives(corpus.narratives), m_teams(corpus.teams)
{
}

std::vector<Fit> Staffing::fits(const Bag& bag) const
{
    const std::vector<double> bios = m_bios.with(bag);
    const std::vector<double> narratives = m_narratives.with(bag);
    std::vector<Fit> fits(bios.size());
    for (size_t matter = 0; matter < narratives.size(); ++matter) {
        // The larger the team, the less the matter says about each member.
        const double crowding = std::sqrt(double(m_teams[matter].size()));
        for (const int attorney : m_teams[matter]) {
            fits[attorney].score += narratives[matter] * narratives[matter] / crowding;
            fits[attorney].similarMatters += narratives[matter] >= similarCosine;
        }
    }
    // The root of summed squares lets one close matter outweigh many remote ones.
    for (size_t attorney = 0; attorney < fits.size(); ++attorney)
        fits[attorney].score = std::sqrt(fits[attorney].score) + bioWeight * bios[attorney];
    return fits;
}

} // namespace winnow
