// Randomness as a hash of seed, purpose and place, so that no result depends on what was drawn before it.
#pragma once

#include <stdint.h>

// Folds one more value into a key. The mixing is SplitMix64's finaliser, a bijection, so every bit of a seed counts.
static inline uint64_t gr_hash(uint64_t key, uint64_t value) {
    uint64_t bits = key + (value + 1) * 0x9E3779B97F4A7C15U;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBU;
    return bits ^ (bits >> 31);
}

static inline uint64_t gr_hash_text(uint64_t key, const char *text) {
    for (; *text; text++)
        key = gr_hash(key, (unsigned char)*text);
    return gr_hash(key, 0);
}

static inline uint64_t gr_hash_cell(uint64_t key, int64_t x, int64_t y, int64_t z) {
    return gr_hash(gr_hash(gr_hash(key, (uint64_t)x), (uint64_t)y), (uint64_t)z);
}

// Random number `index` of the sequence that `key` names: from 0 up to but not including 1.
static inline double gr_random(uint64_t key, uint64_t index) {
    return (double)(gr_hash(key, index) >> 11) * 0x1p-53;
}

static inline double gr_random_between(uint64_t key, uint64_t index, double low, double high) {
    return low + (high - low) * gr_random(key, index);
}
