#pragma once

#include "engine/learn/linear.h"

#include <functional>

/// Sparse vectors here are in order of index, with each index once.
namespace winnow {

bool holdsTerm(const SparseVector& vector, std::uint32_t term);
float dotOfSorted(const SparseVector& one, const SparseVector& other);
/// Puts components in order and adds up those of one index.
SparseVector merged(SparseVector components);
/// Adds the components of `vector` to some that are yet to be merged.
void appendComponents(SparseVector& components, const SparseVector& vector);

/// Many vectors, kept by term, so that their products with one more touch only the terms that it has.
class VectorRows {
public:
    void add(const SparseVector& row);
    /// One for each row, in the order added.
    std::vector<float> products(const SparseVector& vector) const;
    /// The rows that have the term, as the indices of components.
    std::span<const Component> having(std::uint32_t term) const;

private:
    std::vector<SparseVector> m_byTerm;
    std::uint32_t m_rows = 0;
};

/// The places of the `count` highest scores, best first. Ties keep their order.
std::vector<int> bestPlaces(const std::vector<float>& scores, size_t count);
/// Likewise, but only scores over `cutoff` times the highest, and so none that is 0.
std::vector<int> bestPlaces(const std::vector<float>& scores, size_t count, float cutoff);

/// Gives each of a text's nearest neighbours the vote with which together they best rebuild it (kernel ridge
/// regression). Twenty near copies of one routine deal thus share one vote, and leave room for the matter that shares
/// the client. `voters` are places in `cosines`, which are with the text; `between` takes two places in `voters`.
SparseVector neighbourVotes(const std::vector<int>& voters, const std::vector<float>& cosines,
                            const std::function<float(size_t, size_t)>& between);

} // namespace winnow
