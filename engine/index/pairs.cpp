#include "engine/index/pairs.h"

namespace winnow {
namespace {

/// A pair's three bits all lie in one element of the filter, so a test reads memory once.
std::pair<size_t, std::uint64_t> bitsOf(WordId first, WordId second, size_t elements)
{
    std::uint64_t hash = (std::uint64_t(first) << 32 | second) * 0x9E3779B97F4A7C15;
    hash = (hash ^ hash >> 32) * 0x9E3779B97F4A7C15;
    const auto bit = [hash](int shift) { return std::uint64_t(1) << (hash >> shift & 63); };
    return {(hash >> 32) * elements >> 32, bit(14) | bit(20) | bit(26)};
}

} // namespace

std::vector<std::uint64_t> pairFilterOf(Tokens tokens)
{
    std::vector<std::uint64_t> filter(tokens.size() / 8 + 1);
    for (size_t next = 1; next < tokens.size(); ++next) {
        const auto [element, bits] = bitsOf(tokens[next - 1].word(), tokens[next].word(), filter.size());
        filter[element] |= bits;
    }
    return filter;
}

bool mayHoldPair(PairFilter filter, WordId first, WordId second)
{
    const auto [element, bits] = bitsOf(first, second, filter.size());
    return (filter[element] & bits) == bits;
}

} // namespace winnow
