#pragma once

#include "engine/occurrence/network.h"
#include "engine/occurrence/window.h"

#include <QByteArray>
#include <optional>

namespace winnow {

/// Each word's row, by word id. Words past the end are blank.
using WordRows = std::vector<Row>;

inline Row rowOf(std::span<const Row> rows, Token token)
{
    return token.word() < rows.size() ? rows[token.word()] : blankRow;
}

/// Scores occurrences by the words around them, without libtorch. It never changes, so any thread may use it.
/// It holds word ids, and so means nothing once the index has been rebuilt.
class OccurrenceModel {
public:
    /// Nothing if the sizes do not agree.
    static std::optional<OccurrenceModel> fold(WordRows rows, Network network, int radius = windowRadius);

    /// From 0 to 1: how much the window around any span reads like those that make a document positive.
    float score(Tokens tokens, Span occurrence) const;
    float logOdds(Tokens tokens, Span occurrence) const;
    /// The opinion of one member of the default network's committee.
    float logOddsBy(Member member, Tokens tokens, Span occurrence) const;
    /// The positions, in order, of the few words of the window that most pushed its score the way that it went.
    std::vector<int> drivers(Tokens tokens, Span occurrence) const;

    const WordRows& rows() const { return m_rows; }
    const Network& network() const { return m_network; }

    QByteArray save() const;
    /// Nothing if the bytes are damaged or from another version.
    static std::optional<OccurrenceModel> load(QByteArrayView bytes);

    using PerFilter = std::array<float, filterCount>;

    /// What a word adds to each filter as the first of a pair, with the filter's bias, and as the second.
    struct alignas(64) Folded {
        PerFilter first{};
        PerFilter second{};
    };

private:
    OccurrenceModel(WordRows rows, Network network, int radius);

    float logOddsOf(Tokens window) const;

    WordRows m_rows;
    Network m_network;
    int m_radius;
    std::vector<Folded> m_table; ///< By row.
};

} // namespace winnow
