#include "engine/search/phrase.h"

#include <algorithm>

namespace winnow {

bool holdsPhrase(Tokens tokens, std::span<const WordId> words, std::optional<Field> field)
{
    if (field)
        tokens = tokensIn(tokens, spanOf(tokens, *field));
    if (tokens.size() < words.size())
        return false;

    const size_t last = words.size() - 1;
    const size_t starts = tokens.size() - last;
    constexpr size_t block = 64;
    for (size_t begin = 0; begin < starts; begin += block) {
        // A loop of fixed length with no branch, which compilers turn into vector instructions.
        if (begin + block <= starts) {
            const Token* heads = &tokens[begin];
            unsigned ends = 0;
            for (size_t i = 0; i < block; ++i)
                ends |= unsigned(heads[i].word() == words.front()) & unsigned(heads[i + last].word() == words.back());
            if (ends == 0)
                continue;
        }
        for (size_t start = begin; start < std::min(begin + block, starts); ++start)
            if (std::ranges::equal(tokens.subspan(start, words.size()), words, {}, &Token::word) &&
                tokens[start].field() == tokens[start + last].field())
                return true;
    }
    return false;
}

} // namespace winnow
