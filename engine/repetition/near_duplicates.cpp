#include "engine/repetition/near_duplicates.h"

#include "engine/repetition/sketch.h"

#include <algorithm>
#include <bit>
#include <numeric>

namespace winnow {
namespace {

using Runs = std::vector<std::uint32_t>;
/// A byte for each number of a sketch: enough to tell which pairs are worth comparing exactly.
using Outline = std::array<std::uint8_t, Sketch().size()>;

/// Notes as short as "Thanks, see you then" are alike by chance.
constexpr size_t fewestRuns = 8;
constexpr int agreementNeeded = 38;
constexpr size_t mostCompared = 3;

Runs runsOf(Tokens tokens, const Boilerplate& boilerplate)
{
    Runs runs;
    for (const Span span : boilerplate.remainder(tokens))
        addRuns(runs, tokensIn(tokens, span));
    return runs;
}

/// The percentage of the distinct runs of either that both have, rounded down.
int likenessOf(const Runs& a, const Runs& b)
{
    struct Slot {
        std::uint32_t run = 0;
        std::uint32_t sides = 0;
    };
    std::vector<Slot> table(std::bit_ceil(2 * (a.size() + b.size())));
    size_t either = 0;
    size_t both = 0;
    for (const auto& [runs, side] : {std::pair(&a, 1U), std::pair(&b, 2U)})
        for (const std::uint32_t run : *runs) {
            size_t at = run & (table.size() - 1);
            while (table[at].sides && table[at].run != run)
                at = (at + 1) & (table.size() - 1);
            either += table[at].sides == 0;
            both += table[at].sides == 1 && side == 2;
            table[at] = {run, table[at].sides | side};
        }
    return int(100 * both / either);
}

} // namespace

// Longest first, each document joins a head that it is like, or becomes one. Comparing with the head alone keeps a
// group from drifting, as a chain of drafts would. Heads are found by bands of their sketches, in a table that forgets
// old entries: a near-duplicate is of similar length, and so comes soon after.
NearDuplicates findNearDuplicates(const Index& index, const Boilerplate& boilerplate, const std::stop_token& stop)
{
    const auto size = size_t(index.size());
    std::vector<int> lengths;
    for (DocumentNumber document = 0; document < index.size(); ++document) {
        const Span body = spanOf(index.tokens(document), Field::Body);
        lengths.push_back(body.last - body.first);
    }
    std::vector<DocumentNumber> heads(size);
    std::iota(heads.begin(), heads.end(), 0);
    std::vector<DocumentNumber> order = heads;
    std::ranges::sort(order, {}, [&](size_t document) { return std::pair(-lengths[document], document); });

    std::vector<std::uint8_t> likeness(size, 100);
    std::vector<qint64> rank(size, -1);
    std::vector<Outline> outlines(size);
    std::vector<DocumentNumber> table(std::bit_ceil(16 * size + 4096), -1);
    for (const DocumentNumber document : order) {
        throwIfStopped(stop);
        const Runs runs = runsOf(index.tokens(document), boilerplate);
        if (runs.size() < fewestRuns)
            continue;
        const Sketch sketch = sketchOf(runs);
        Outline& outline = outlines[size_t(document)];
        std::ranges::transform(sketch, outline.begin(), [](std::uint32_t least) { return std::uint8_t(least >> 1); });
        const auto entry = [&](size_t band) -> DocumentNumber& {
            return table[bandOf(sketch, band) & (table.size() - 1)];
        };

        std::vector<std::pair<int, DocumentNumber>> candidates;
        for (size_t band = 0; band < sketch.size(); band += bandWidth)
            if (const DocumentNumber head = entry(band); head >= 0)
                candidates.emplace_back(std::inner_product(outline.begin(), outline.end(),
                                                           outlines[size_t(head)].begin(), 0, std::plus(),
                                                           std::equal_to()),
                                        head);
        std::ranges::sort(candidates, std::greater());
        candidates.erase(std::ranges::unique(candidates).begin(), candidates.end());
        candidates.resize(std::min(candidates.size(), mostCompared));
        for (const auto& [agreement, head] : candidates) {
            const int like =
                agreement < agreementNeeded ? 0 : likenessOf(runs, runsOf(index.tokens(head), boilerplate));
            if (like >= leastLikeness) {
                heads[size_t(document)] = head;
                likeness[size_t(document)] = std::uint8_t(like);
                rank[size_t(document)] = 100 - like;
                break;
            }
        }
        for (size_t band = 0; band < sketch.size() && heads[size_t(document)] == document; band += bandWidth)
            entry(band) = document;
    }
    return {groupedBy(heads, rank), std::move(likeness)};
}

} // namespace winnow
