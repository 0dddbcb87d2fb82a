#pragma once

// What the engine and winnow-trainer exchange. The trainer reads this as C++17, and has no Qt.

#include <cstddef>
#include <cstdint>
#include <vector>

namespace winnow {

inline constexpr std::size_t filterCount = 64;
/// The width of the word vectors that are learned from a collection.
inline constexpr std::size_t vectorWidth = 96;

/// The default network is a committee: its filters form equal groups, and its log-odds are the mean of theirs. Each
/// document is kept from one member, so that a single training also gives held-out scores to calibrate by.
using Member = std::uint8_t;
inline constexpr Member memberCount = 4;
/// In place of the member that an example is kept from: every member learns it, and far more often than a document.
inline constexpr Member reviewersMark = memberCount;

/// A word as the network knows it: a row of the embedding.
using Row = std::uint16_t;
/// Stands for every word that the network does not know, and for what lies beyond a window. Its embedding is zero.
inline constexpr Row blankRow = 0;

/// Labelled documents, each a run of windows, each a run of words. No run is empty.
struct Examples {
    std::vector<Row> words;
    std::vector<std::uint64_t> windowStarts{0};   ///< Into `words`, with one more for the end.
    std::vector<std::uint64_t> documentStarts{0}; ///< Into `windowStarts`, likewise.
    std::vector<std::uint8_t> positive;           ///< By document.
    std::vector<Member> heldOutFrom;              ///< Likewise.
    std::vector<float> embedding;                 ///< The word vectors, unless the network is to learn its own.
};

/// The CNN of Chhatwal et al. Each filter slides over the pairs of neighbouring words in a window that has blanks at
/// either end, and keeps its largest value, or zero if that is larger. A weighted sum of those is the window's
/// log-odds.
struct Network {
    std::vector<float> embedding; ///< By row, then by dimension.
    std::vector<float> filters;   ///< By filter, then first or second word, then dimension.
    std::vector<float> output;    ///< By filter.
    std::vector<float> biases;    ///< By filter, and last the output's.

    std::size_t width() const { return filters.size() / (2 * filterCount); }
};

/// The trainer's answer.
struct Trained {
    Network network;
    std::vector<float> logOdds; ///< libtorch's forward pass over the first document's windows, to check folding by.
};

} // namespace winnow
