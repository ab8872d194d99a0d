#pragma once

/// Marks a function that counts bits in its inner loop. Baseline x86-64 has no instruction for
/// that, so the function is compiled twice and the loader picks one.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) && \
    !defined(__SANITIZE_THREAD__)
#define NOUGHTS_COUNTS_BITS [[gnu::target_clones("popcnt", "default"), gnu::flatten]]
#else
#define NOUGHTS_COUNTS_BITS
#endif
