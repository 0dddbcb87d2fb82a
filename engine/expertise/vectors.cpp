#include "engine/expertise/vectors.h"

#include <algorithm>
#include <numeric>

namespace winnow {

bool holdsTerm(const SparseVector& vector, std::uint32_t term)
{
    return std::ranges::binary_search(vector, term, {}, &Component::index);
}

float dotOfSorted(const SparseVector& one, const SparseVector& other)
{
    float sum = 0;
    auto match = other.begin();
    for (const auto [index, value] : one) {
        while (match != other.end() && match->index < index)
            ++match;
        if (match != other.end() && match->index == index)
            sum += value * match->value;
    }
    return sum;
}

SparseVector merged(SparseVector components)
{
    std::ranges::sort(components, {}, &Component::index);
    size_t kept = 0;
    for (const Component component : components) {
        if (kept > 0 && components[kept - 1].index == component.index)
            components[kept - 1].value += component.value;
        else
            components[kept++] = component;
    }
    return {components.begin(), components.begin() + std::ptrdiff_t(kept)};
}

void appendComponents(SparseVector& components, const SparseVector& vector)
{
    components.insert(components.end(), vector.begin(), vector.end());
}

void VectorRows::add(const SparseVector& row)
{
    if (!row.empty() && row.back().index >= m_byTerm.size())
        m_byTerm.resize(row.back().index + 1);
    for (const auto [term, value] : row)
        m_byTerm[term].push_back({m_rows, value});
    ++m_rows;
}

std::vector<float> VectorRows::products(const SparseVector& vector) const
{
    std::vector<float> sums(m_rows);
    for (const auto [term, value] : vector)
        for (const Component posting : having(term))
            sums[posting.index] += value * posting.value;
    return sums;
}

std::span<const Component> VectorRows::having(std::uint32_t term) const
{
    return term < m_byTerm.size() ? m_byTerm[term] : std::span<const Component>();
}

std::vector<int> bestPlaces(const std::vector<float>& scores, size_t count)
{
    std::vector<int> places(scores.size());
    std::iota(places.begin(), places.end(), 0);
    const auto end = places.begin() + std::ptrdiff_t(std::min(count, places.size()));
    std::ranges::partial_sort(places, end, {}, [&](int place) { return std::pair(-scores[place], place); });
    places.erase(end, places.end());
    return places;
}

std::vector<int> bestPlaces(const std::vector<float>& scores, size_t count, float cutoff)
{
    std::vector<int> places = bestPlaces(scores, count);
    const float bar = places.empty() ? 0 : std::max(0.0F, cutoff * scores[places.front()]);
    std::erase_if(places, [&](int place) { return scores[place] <= bar; });
    return places;
}

SparseVector neighbourVotes(const std::vector<int>& voters, const std::vector<float>& cosines,
                            const std::function<float(size_t, size_t)>& between)
{
    constexpr float ridge = 1;
    constexpr int rounds = 20;
    // Sharpened, so that one close neighbour outweighs several remote ones.
    const auto closeness = [](float cosine) { return cosine > 0 ? cosine * std::sqrt(cosine) : 0; };
    const size_t count = voters.size();
    std::vector overlaps(count, std::vector<float>(count));
    for (size_t one = 0; one < count; ++one)
        for (size_t other = 0; other < one; ++other)
            overlaps[one][other] = overlaps[other][one] = closeness(between(one, other));
    std::vector<float> votes(count);
    for (int round = 0; round < rounds; ++round) {
        for (size_t one = 0; one < count; ++one) {
            const float others = std::transform_reduce(votes.begin(), votes.end(), overlaps[one].begin(), 0.0F);
            votes[one] = (closeness(cosines[voters[one]]) - others) / (1 + ridge);
        }
    }
    SparseVector cast;
    for (size_t one = 0; one < count; ++one)
        cast.push_back({std::uint32_t(voters[one]), votes[one]});
    return cast;
}

} // namespace winnow
