#include "engine/occurrence/model.h"

#include "engine/occurrence/packing.h"
#include "engine/occurrence/window.h"

#include <QCryptographicHash>
#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace winnow {
namespace {

/// What a saved model starts with: its version, and a checksum of the rest.
QByteArray headerFor(QByteArrayView body)
{
    return "Winnow occurrence model 1\n" + QCryptographicHash::hash(body, QCryptographicHash::Sha1);
}

} // namespace

std::optional<OccurrenceModel> OccurrenceModel::fold(std::vector<WordId> words, Network network)
{
    if (words.size() > std::numeric_limits<Row>::max() ||
        std::ranges::any_of(words, [](WordId word) { return word >= Token::wordLimit; }) ||
        network.embedding.size() != (words.size() + 1) * embeddingWidth ||
        network.filters.size() != filterCount * 2 * embeddingWidth || network.output.size() != filterCount)
        return std::nullopt;
    return OccurrenceModel(std::move(words), std::move(network));
}

OccurrenceModel::OccurrenceModel(std::vector<WordId> words, Network network)
    : m_words(std::move(words)), m_network(std::move(network)),
      m_rows(m_words.empty() ? 0 : std::ranges::max(m_words) + 1, blankRow), m_table(m_words.size() + 1)
{
    for (size_t row = 1; row < m_table.size(); ++row) {
        m_rows[m_words[row - 1]] = Row(row);
        const float* word = &m_network.embedding[row * embeddingWidth];
        for (size_t filter = 0; filter < filterCount; ++filter) {
            const float* halves = &m_network.filters[filter * 2 * embeddingWidth];
            m_table[row].first[filter] = std::inner_product(word, word + embeddingWidth, halves, 0.F);
            m_table[row].second[filter] = std::inner_product(word, word + embeddingWidth, halves + embeddingWidth, 0.F);
        }
    }
}

float OccurrenceModel::score(Tokens tokens, Span occurrence) const
{
    const Span window = windowAround(tokens, occurrence);
    PerFilter pooled{};
    const Folded* previous = &m_table[blankRow];
    const auto slideTo = [&](Row row) {
        const Folded& next = m_table[row];
        for (size_t filter = 0; filter < filterCount; ++filter) {
            const float value = previous->first[filter] + next.second[filter];
            pooled[filter] = value > pooled[filter] ? value : pooled[filter];
        }
        previous = &next;
    };
    for (int position = window.first; position <= window.last; ++position) {
        const WordId word = tokens[size_t(position)].word();
        slideTo(word < m_rows.size() ? m_rows[word] : blankRow);
    }
    slideTo(blankRow);

    return 1 / (1 + std::exp(-std::inner_product(pooled.begin(), pooled.end(), m_network.output.begin(), 0.F)));
}

QByteArray OccurrenceModel::save() const
{
    const QByteArray body =
        QByteArray::fromStdString(pack(m_words, m_network.embedding, m_network.filters, m_network.output));
    return headerFor(body) + body;
}

std::optional<OccurrenceModel> OccurrenceModel::load(QByteArrayView bytes)
{
    const QByteArrayView body = bytes.sliced(std::min(bytes.size(), headerFor({}).size()));
    std::vector<WordId> words;
    Network network;
    if (!bytes.startsWith(headerFor(body)) ||
        !unpack({body.data(), size_t(body.size())}, words, network.embedding, network.filters, network.output))
        return std::nullopt;
    return fold(std::move(words), std::move(network));
}

} // namespace winnow
