#pragma once

#include <cstddef> // Brings in the C library's own definitions.

/// Before a function: compiles it for several instruction sets, of which the best is chosen as the program loads.
/// Where the toolchain cannot do that, the function is compiled once, for the baseline.
#if defined(__x86_64__) && defined(__GLIBC__) && defined(__GNUC__) && !defined(__SANITIZE_THREAD__) &&                 \
    !defined(__SANITIZE_ADDRESS__)
#define WINNOW_VECTORISED __attribute__((target_clones("avx512f", "avx2", "default")))
#else
#define WINNOW_VECTORISED
#endif
