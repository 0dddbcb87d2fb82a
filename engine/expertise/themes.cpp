#include "engine/expertise/themes.h"

#include "engine/text/error.h"

#include <algorithm>
#include <numeric>
#include <random>

namespace winnow {
namespace {

constexpr size_t themeCount = 100;
constexpr int rounds = 3;
constexpr size_t mostVoters = 100;

using Dense = std::vector<float>;

float dot(const Dense& one, const Dense& other)
{
    return std::transform_reduce(one.begin(), one.end(), other.begin(), 0.0F);
}

void addTo(Dense& sum, const Dense& other, float factor)
{
    for (size_t i = 0; i < sum.size(); ++i)
        sum[i] += factor * other[i];
}

void scale(Dense& vector, float factor)
{
    for (float& value : vector)
        value *= factor;
}

void makeUnit(Dense& vector)
{
    scale(vector, 1 / std::sqrt(std::max(dot(vector, vector), 1e-20F)));
}

/// The product of each text with the sum of the texts, weighted by `theme`.
Dense productsWith(const Dense& theme, const std::vector<SparseVector>& texts, size_t dimensions)
{
    Dense sum(dimensions), products(texts.size());
    for (size_t text = 0; text < texts.size(); ++text)
        for (const auto [term, value] : texts[text])
            sum[term] += theme[text] * value;
    for (size_t text = 0; text < texts.size(); ++text)
        for (const auto [term, value] : texts[text])
            products[text] += sum[term] * value;
    return products;
}

} // namespace

TextThemes::TextThemes(const std::vector<SparseVector>& texts, size_t dimensions, const std::stop_token& stop)
    : m_themes(themeCount), m_places(texts.size(), Dense(themeCount))
{
    // Subspace iteration from a random start: the texts' products with a theme are the weights of the next round's.
    std::mt19937 random;
    std::vector<Dense> products(themeCount, Dense(texts.size()));
    for (Dense& start : products)
        std::ranges::generate(start, [&] { return float(random() % 2001) / 1000 - 1; });
    for (int round = 0; round < rounds; ++round) {
        for (size_t number = 0; number < themeCount; ++number) {
            throwIfStopped(stop);
            Dense& theme = m_themes[number] = products[number];
            Dense& own = products[number] = productsWith(theme, texts, dimensions);
            const float before = dot(theme, own);
            for (size_t earlier = 0; earlier < number; ++earlier) {
                const float overlap = dot(theme, products[earlier]);
                addTo(theme, m_themes[earlier], -overlap);
                addTo(own, products[earlier], -overlap);
            }
            // Repetitive texts have fewer themes, and then only rounding is left of this one.
            const float left = dot(theme, own);
            for (Dense* each : {&theme, &own})
                scale(*each, left > 1e-4F * before && left > 0 ? 1 / std::sqrt(left) : 0);
        }
    }
    for (size_t text = 0; text < texts.size(); ++text) {
        m_texts.add(texts[text]);
        for (size_t theme = 0; theme < themeCount; ++theme)
            m_places[text][theme] = products[theme][text];
        makeUnit(m_places[text]);
    }
}

SparseVector TextThemes::votesFor(const SparseVector& text) const
{
    const Dense products = m_texts.products(text);
    Dense place, cosines;
    for (const Dense& theme : m_themes)
        place.push_back(dot(theme, products));
    makeUnit(place);
    for (const Dense& other : m_places)
        cosines.push_back(dot(place, other));
    const std::vector<int> voters = bestPlaces(cosines, mostVoters, 0);
    return neighbourVotes(
        voters, cosines, [&](size_t one, size_t other) { return dot(m_places[voters[one]], m_places[voters[other]]); });
}

} // namespace winnow
