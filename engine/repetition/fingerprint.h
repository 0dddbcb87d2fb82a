#pragma once

#include "engine/index/token.h"

namespace winnow {

/// Stands for some words of one matter, in their order.
using Fingerprint = std::uint64_t;

inline Fingerprint scrambled(Fingerprint bits)
{
    bits = (bits ^ bits >> 31) * 0x9E3779B97F4A7C15;
    return bits ^ bits >> 29;
}

/// 0 for no words.
inline Fingerprint fingerprintOf(Tokens tokens)
{
    Fingerprint print = 0;
    for (const Token token : tokens)
        print = (print + token.word() + 1) * 0x9E3779B97F4A7C15;
    return scrambled(print);
}

} // namespace winnow
