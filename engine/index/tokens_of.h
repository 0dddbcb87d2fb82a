#pragma once

#include "engine/index/vocabulary.h"

namespace winnow {

/// A document's token stream. Its new words are added to the vocabulary.
inline std::vector<Token> tokensOf(const Document& document, Vocabulary& vocabulary)
{
    std::vector<Token> tokens;
    for (const Field field : allFields)
        for (Tokenizer tokenizer(textOf(document, field)); tokenizer.next();)
            tokens.emplace_back(vocabulary.add(tokenizer.word()), field, tokenizer.breakBefore());
    return tokens;
}

} // namespace winnow
