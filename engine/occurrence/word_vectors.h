#pragma once

#include "engine/index/index.h"
#include "engine/occurrence/model.h"

#include <stop_token>

namespace winnow {

/// What a collection says about its words before anything is coded: those used in like company have like vectors.
/// Words with one stem share a row. Word ids only ever grow, so it stays valid as more documents are imported.
struct WordVectors {
    WordRows rows;
    std::vector<float> embedding; ///< By row, `vectorWidth` numbers of unit length; the blank row is zero.
    std::vector<float> rarity;    ///< By row: inverse document frequency.
    int documents = 0;            ///< The size of the collection that they were learned from.
};

/// Learns the commonest 20,000 stems by skip-gram, from a sample if the collection is large, in a few seconds.
/// The same documents give the same vectors.
WordVectors learnWordVectors(std::span<const Tokens> documents, const Vocabulary& vocabulary,
                             const std::stop_token& stop = {});

} // namespace winnow
