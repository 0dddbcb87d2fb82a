#include "engine/occurrence/model.h"

#include "engine/occurrence/packing.h"
#include "engine/text/vectorised.h"

#include <QCryptographicHash>
#include <algorithm>
#include <cmath>
#include <numeric>

namespace winnow {
namespace {

using Folded = OccurrenceModel::Folded;
using PerFilter = OccurrenceModel::PerFilter;

constexpr size_t mostDrivers = 4;
/// A word is a driver only if it pushed at least this share as hard as the one that pushed hardest.
constexpr float leastPush = 0.25F;

/// What a saved model starts with: its version, and a checksum of the rest.
QByteArray headerFor(QByteArrayView body)
{
    return "Winnow occurrence model 2\n" + QCryptographicHash::hash(body, QCryptographicHash::Sha1);
}

/// `kernel` is what one unit in each dimension of a word's embedding adds.
WINNOW_VECTORISED Folded folded(const Folded& blank, const float* embedding, std::span<const Folded> kernel)
{
    Folded sum = blank;
    for (const Folded& unit : kernel) {
        const float value = *embedding++;
        for (size_t filter = 0; filter < filterCount; ++filter) {
            sum.first[filter] += value * unit.first[filter];
            sum.second[filter] += value * unit.second[filter];
        }
    }
    return sum;
}

/// Each filter's largest value over the window, times its weight.
WINNOW_VECTORISED PerFilter pooled(const Folded* table, std::span<const Row> rows, Tokens window, const float* weights)
{
    PerFilter best{};
    const Folded* previous = &table[blankRow];
    for (size_t position = 0; position < window.size() + 2; ++position) {
        const Folded* next = &table[position < window.size() ? rowOf(rows, window[position]) : blankRow];
#pragma GCC unroll 8
        for (size_t filter = 0; filter < filterCount; ++filter) {
            const float value = previous->first[filter] + next->second[filter];
            best[filter] = value > best[filter] ? value : best[filter];
        }
        previous = next;
    }
    PerFilter weighted;
    for (size_t filter = 0; filter < filterCount; ++filter)
        weighted[filter] = best[filter] * weights[filter];
    return weighted;
}

} // namespace

std::optional<OccurrenceModel> OccurrenceModel::fold(WordRows rows, Network network, int radius)
{
    const size_t width = network.width();
    const size_t lastRow = rows.empty() ? blankRow : std::ranges::max(rows);
    if (width == 0 || radius < 0 || network.embedding.size() < (lastRow + 1) * width ||
        network.output.size() != filterCount || network.biases.size() != filterCount + 1)
        return std::nullopt;
    return OccurrenceModel(std::move(rows), std::move(network), radius);
}

OccurrenceModel::OccurrenceModel(WordRows rows, Network network, int radius)
    : m_rows(std::move(rows)), m_network(std::move(network)), m_radius(radius)
{
    const size_t width = m_network.width();
    Folded blank;
    std::vector<Folded> kernel(width);
    for (size_t filter = 0; filter < filterCount; ++filter) {
        blank.first[filter] = m_network.biases[filter];
        for (size_t dimension = 0; dimension < width; ++dimension) {
            kernel[dimension].first[filter] = m_network.filters[2 * filter * width + dimension];
            kernel[dimension].second[filter] = m_network.filters[(2 * filter + 1) * width + dimension];
        }
    }
    m_table.resize(m_network.embedding.size() / width);
    for (size_t row = 0; row < m_table.size(); ++row)
        m_table[row] = folded(blank, &m_network.embedding[row * width], kernel);
}

float OccurrenceModel::logOddsOf(Tokens window) const
{
    const PerFilter parts = pooled(m_table.data(), m_rows, window, m_network.output.data());
    return std::reduce(parts.begin(), parts.end(), m_network.biases.back());
}

float OccurrenceModel::logOdds(Tokens tokens, Span occurrence) const
{
    return logOddsOf(tokensIn(tokens, windowAround(tokens, occurrence, m_radius)));
}

float OccurrenceModel::logOddsBy(Member member, Tokens tokens, Span occurrence) const
{
    const Tokens window = tokensIn(tokens, windowAround(tokens, occurrence, m_radius));
    const PerFilter parts = pooled(m_table.data(), m_rows, window, m_network.output.data());
    const auto own = std::span(parts).subspan(member * filterCount / memberCount, filterCount / memberCount);
    return memberCount * std::reduce(own.begin(), own.end()) + m_network.biases.back();
}

float OccurrenceModel::score(Tokens tokens, Span occurrence) const
{
    return 1 / (1 + std::exp(-logOdds(tokens, occurrence)));
}

std::vector<int> OccurrenceModel::drivers(Tokens tokens, Span occurrence) const
{
    const Span span = windowAround(tokens, occurrence, m_radius);
    const Tokens window = tokensIn(tokens, span);
    const float whole = logOddsOf(window);

    // A word's push is what the score loses without it. Its repeats go too, or each would cover for the other.
    std::vector<std::pair<float, int>> pushes;
    std::vector without(window.begin(), window.end());
    for (auto word = window.begin(); word != window.end(); ++word) {
        const auto isSame = [&](Token other) { return rowOf(m_rows, other) == rowOf(m_rows, *word); };
        if (std::any_of(window.begin(), word, isSame))
            continue;
        std::ranges::replace_copy_if(window, without.begin(), isSame, Token(Token::wordLimit - 1, {}, {}));
        if (const float push = (whole - logOddsOf(without)) * (whole < 0 ? -1.F : 1.F); push > 0)
            pushes.emplace_back(push, span.first + int(word - window.begin()));
    }
    std::ranges::sort(pushes, std::greater());

    std::vector<int> positions;
    for (const auto& [push, position] : pushes)
        if (positions.size() < mostDrivers && push >= leastPush * pushes.front().first)
            positions.push_back(position);
    std::ranges::sort(positions);
    return positions;
}

QByteArray OccurrenceModel::save() const
{
    const QByteArray body = QByteArray::fromStdString(pack(m_rows, m_network.embedding, m_network.filters,
                                                           m_network.output, m_network.biases, std::vector{m_radius}));
    return headerFor(body) + body;
}

std::optional<OccurrenceModel> OccurrenceModel::load(QByteArrayView bytes)
{
    const QByteArrayView body = bytes.sliced(std::min(bytes.size(), headerFor({}).size()));
    WordRows rows;
    Network network;
    std::vector<int> radius;
    if (!bytes.startsWith(headerFor(body)) ||
        !unpack({body.data(), size_t(body.size())}, rows, network.embedding, network.filters, network.output,
                network.biases, radius) ||
        radius.size() != 1)
        return std::nullopt;
    return fold(std::move(rows), std::move(network), radius.front());
}

} // namespace winnow
