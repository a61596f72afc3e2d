// One step of a cellular automaton on bit planes. Neighbours are counted by bit-sliced adders: each vector holds one
// binary digit of the counts of hundreds of cells.
#include "plan/kernels/automaton_step.h"

#include "base/wide.h"

typedef uint64_t bits __attribute__((vector_size(4 * GR_LANES)));
enum {
    WORDS = sizeof(bits) / sizeof(uint64_t),
    DIGITS = 5
};

typedef struct number {
    bits digit[DIGITS];
} number;

// A set of neighbour counts, stored as the counts at which membership flips, starting from "not in the set". Each is
// kept with its digits inverted and spread over a vector, ready to subtract.
typedef struct thresholds {
    int count;
    bits clear_digits[28][DIGITS];
} thresholds;

GR_INLINE bits load(const uint64_t *words) {
    bits value;
    memcpy(&value, words, sizeof value);
    return value;
}

GR_INLINE void store(uint64_t *words, bits value) {
    memcpy(words, &value, sizeof value);
}

GR_INLINE bits majority(bits a, bits b, bits c) {
    return (a & b) | (c & (a | b));
}

GR_INLINE number add(number a, number b) {
    bits carry = {0};
    for (int at = 0; at < DIGITS; at++) {
        const bits sum = a.digit[at] ^ b.digit[at] ^ carry;
        carry = majority(a.digit[at], b.digit[at], carry);
        a.digit[at] = sum;
    }
    return a;
}

GR_INLINE number count_three(bits a, bits b, bits c) {
    return (number){{a ^ b ^ c, majority(a, b, c)}};
}

GR_INLINE number count_along_x(const uint64_t *words) {
    const bits here = load(words);
    return count_three(here << 1 | load(words - 1) >> 63, here, here >> 1 | load(words + 1) << 63);
}

GR_INLINE number count_in_layer(const uint64_t *words, size_t row) {
    return add(add(count_along_x(words - row), count_along_x(words)), count_along_x(words + row));
}

GR_INLINE number count_faces(const uint64_t *words, size_t row, size_t layer) {
    const number others = count_three(load(words - row), load(words + row), load(words - layer));
    return add(add(count_along_x(words), others), (number){{load(words + layer)}});
}

static void find_thresholds(uint32_t counts, thresholds *found) {
    found->count = 0;
    for (uint32_t flips = counts ^ counts << 1, value = 0; value < 28; value++) {
        if (!(flips >> value & 1))
            continue;
        for (int at = 0; at < DIGITS; at++)
            found->clear_digits[found->count][at] = (bits){0} + ((uint64_t)(value >> at & 1) - 1);
        found->count++;
    }
}

GR_INLINE bits is_among(number count, const thresholds *flips) {
    bits answer = {0};
    for (int flip = 0; flip < flips->count; flip++) {
        bits reaches = ~(bits){0}; // the carry out of count - threshold
        for (int at = 0; at < DIGITS; at++)
            reaches = majority(count.digit[at], flips->clear_digits[flip][at], reaches);
        answer ^= reaches;
    }
    return answer;
}

// Counts dying cells down, and starts those that have just died. Returns the ones that were dying before.
GR_INLINE bits age(const gr_automaton_step *step, size_t word, bits died, bits in_layer) {
    bits dying = {0};
    for (int plane = 0; plane < step->decay_planes; plane++)
        dying |= load(step->decay[plane] + word);
    bits borrow = dying & in_layer;
    for (int plane = 0; plane < step->decay_planes; plane++) {
        const bits digit = load(step->decay[plane] + word);
        const bits fresh = (step->rule->states - 2) >> plane & 1 ? died & in_layer : (bits){0};
        store(step->decay[plane] + word, (digit ^ borrow) | fresh);
        borrow &= ~digit;
    }
    return dying;
}

static void sum_layer(const gr_automaton_step *step, size_t start, uint64_t *const planes[4]) {
    const uint64_t *alive = step->alive + start;
    const size_t row = step->row_words, end = step->layer_words - row;
    for (size_t word = row; word < end; word += WORDS) {
        const number sum = count_in_layer(alive + word, row);
        for (int at = 0; at < 4; at++)
            store(planes[at] + word, sum.digit[at]);
    }
}

GR_INLINE number summed(uint64_t *const planes[4], size_t word) {
    return (number){{load(planes[0] + word), load(planes[1] + word), load(planes[2] + word), load(planes[3] + word)}};
}

// The first and last rows of a layer are pinned, so they are left out. Every count here includes the cell itself.
GR_INLINE void step_layer(const gr_automaton_step *step, size_t start, const thresholds *birth,
                          const thresholds *survival, gr_neighborhood neighborhood) {
    const size_t row = step->row_words, end = step->layer_words - row;
    for (size_t word = row; word < end; word += WORDS) {
        const uint64_t *words = step->alive + start + word;
        const number count =
            neighborhood == GR_MOORE_2D ? count_in_layer(words, row)
            : neighborhood == GR_VON_NEUMANN
                ? count_faces(words, row, step->layer_words)
                : add(add(summed(step->sums[0], word), summed(step->sums[1], word)), summed(step->sums[2], word));
        // The last vector may run into the next layer, whose cells must not age twice.
        bits in_layer = ~(bits){0};
        for (size_t lane = end - word; lane < WORDS; lane++)
            in_layer[lane] = 0;
        const bits alive = load(words), pinned = load(step->pinned + start + word) | ~in_layer;
        const bits survives = alive & (is_among(count, survival) | pinned);
        const bits dying = age(step, start + word, alive & ~survives, in_layer);
        store(step->next_alive + start + word, survives | (is_among(count, birth) & ~(alive | dying | pinned)));
    }
}

void GR_KERNEL(gr_step_automaton)(const gr_automaton_step *given) {
    const gr_automaton_step step = *given; // a copy, which the stores to the planes cannot alias
    const size_t layer = step.layer_words;
    thresholds birth, survival;
    find_thresholds(step.rule->birth, &birth);
    find_thresholds(step.rule->survival << 1, &survival);
    if (step.rule->neighborhood == GR_MOORE) {
        sum_layer(&step, step.first - layer, step.sums[0]);
        sum_layer(&step, step.first, step.sums[1]);
    }
    for (size_t start = step.first, oldest = 2; start < step.end; start += layer, oldest = (oldest + 1) % 3) {
        if (step.rule->neighborhood == GR_MOORE) {
            sum_layer(&step, start + layer, step.sums[oldest]);
            step_layer(&step, start, &birth, &survival, GR_MOORE);
        } else {
            step_layer(&step, start, &birth, &survival, step.rule->neighborhood);
        }
    }
}
