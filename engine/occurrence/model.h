#pragma once

#include "engine/index/token.h"
#include "engine/occurrence/network.h"

#include <QByteArray>
#include <optional>

namespace winnow {

/// Scores occurrences by the words around them, without libtorch. It never changes, so any thread may use it.
/// It holds word ids, and so means nothing once the index has been rebuilt.
class OccurrenceModel {
public:
    /// `words` are the words of the network's rows after the blank one. Nothing if the sizes do not agree.
    static std::optional<OccurrenceModel> fold(std::vector<WordId> words, Network network);

    /// From 0 to 1: how much the occurrence's window reads like those that make a document positive. The two classes
    /// count as equally common, so a window that gives no sign either way scores near one half.
    float score(Tokens tokens, Span occurrence) const;

    QByteArray save() const;
    /// Nothing if the bytes are damaged or from another version.
    static std::optional<OccurrenceModel> load(QByteArrayView bytes);

private:
    using PerFilter = std::array<float, filterCount>;

    /// What a word adds to each filter as the first of a pair, and as the second.
    struct Folded {
        PerFilter first{};
        PerFilter second{};
    };

    OccurrenceModel(std::vector<WordId> words, Network network);

    std::vector<WordId> m_words;
    Network m_network;
    std::vector<Row> m_rows;     ///< By word id, as far as the last known word.
    std::vector<Folded> m_table; ///< By row.
};

} // namespace winnow
