#include "engine/evaluation/neighbours.h"

#include "engine/text/error.h"
#include "engine/text/parallel.h"
#include "engine/text/vectorised.h"

#include <array>
#include <numeric>

namespace winnow {
namespace {

/// A query is compared with this many vectors at once, so that their cosines stay in the processor's fastest cache.
constexpr size_t blockSize = 4096;
/// A word that more of a block's vectors have is quicker to add as a whole column, zeros and all.
constexpr size_t mostPostings = blockSize / 16;

struct alignas(64) BlockColumn : std::array<float, blockSize> {};
using Nearest = std::array<float, neighbourCount>; ///< Cosines, the largest first.

/// One word's values in a block, held in one of two ways.
struct BlockWord {
    SparseVector postings;
    std::unique_ptr<BlockColumn> column;
};

std::vector<BlockWord> inverted(std::span<const SparseVector> block, size_t dimensions)
{
    std::vector<BlockWord> words(dimensions);
    for (std::uint32_t place = 0; place < block.size(); ++place)
        for (const auto [index, value] : block[place])
            words[index].postings.push_back({place, value});
    for (BlockWord& word : words) {
        if (word.postings.size() <= mostPostings)
            continue;
        word.column = std::make_unique<BlockColumn>();
        for (const auto [place, value] : std::exchange(word.postings, {}))
            (*word.column)[place] = value;
    }
    return words;
}

/// Improves `nearest` from a block, leaving out the vector at `itself` if the block has such a place.
WINNOW_VECTORISED void searchBlock(const SparseVector& query, std::span<const BlockWord> words, size_t itself,
                                   Nearest& nearest)
{
    BlockColumn cosines{};
    for (const auto [index, weight] : query) {
        if (const BlockColumn* column = words[index].column.get())
            for (size_t place = 0; place < blockSize; ++place)
                cosines[place] += weight * (*column)[place];
        for (const auto [place, value] : words[index].postings)
            cosines[place] += weight * value;
    }
    if (itself < blockSize)
        cosines[itself] = 0;

    constexpr size_t stride = 256;
    for (size_t first = 0; first < blockSize; first += stride) {
        int nearer = 0;
        for (size_t i = 0; i < stride; ++i)
            nearer += cosines[first + i] > nearest.back() ? 1 : 0;
        for (size_t i = 0; nearer > 0 && i < stride; ++i)
            if (float cosine = cosines[first + i]; cosine > nearest.back())
                for (float& kept : nearest)
                    if (cosine > kept)
                        std::swap(cosine, kept);
    }
}

/// Gives the vectors a length of 1, and returns how many dimensions they use.
size_t normalise(std::span<SparseVector> vectors)
{
    size_t dimensions = 0;
    for (SparseVector& vector : vectors) {
        float squares = 0;
        for (const auto [index, value] : vector) {
            squares += value * value;
            dimensions = std::max<size_t>(dimensions, index + 1);
        }
        for (Component& part : vector)
            part.value /= std::sqrt(squares);
    }
    return dimensions;
}

/// Each query's mean cosine with its nearest among `others`, which may be the queries themselves.
std::vector<float> nearness(std::span<const SparseVector> queries, std::span<const SparseVector> others,
                            size_t dimensions, const QString& stage, const Monitor& monitor)
{
    constexpr size_t batch = 64;
    std::vector<Nearest> nearest(queries.size());
    for (size_t first = 0; first < others.size(); first += blockSize) {
        monitor.report({stage, qint64(first), std::ssize(others)});
        const auto words = inverted(others.subspan(first, std::min(blockSize, others.size() - first)), dimensions);
        shareOut((queries.size() + batch - 1) / batch, [&](Tickets& tickets) {
            while (const auto ticket = tickets.next()) {
                throwIfStopped(monitor.stop);
                for (size_t i = *ticket * batch; i < std::min(queries.size(), (*ticket + 1) * batch); ++i)
                    searchBlock(queries[i], words, queries.data() == others.data() ? i - first : blockSize, nearest[i]);
            }
        });
    }
    std::vector<float> means(queries.size());
    std::ranges::transform(nearest, means.begin(), [](const Nearest& cosines) {
        return std::min(1.0F, std::accumulate(cosines.begin(), cosines.end(), 0.0F) / neighbourCount);
    });
    return means;
}

} // namespace

std::vector<float> doubtsAbout(std::vector<SparseVector> candidates, std::vector<SparseVector> negatives,
                               Approach approach, const Monitor& monitor)
{
    const size_t dimensions = std::max(normalise(candidates), normalise(negatives));
    std::vector<float> doubts = nearness(candidates, negatives, dimensions, "Comparing with negative windows", monitor);
    if (approach == Approach::Two)
        std::ranges::transform(doubts,
                               nearness(candidates, candidates, dimensions, "Comparing with positive windows", monitor),
                               doubts.begin(), [](float doubt, float trust) { return doubt > 0 ? doubt / trust : 0; });
    return doubts;
}

} // namespace winnow
