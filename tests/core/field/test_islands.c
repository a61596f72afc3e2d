// The search for islands, from any window, against a plain flood fill of the whole volume.
#include "base/hash.h"
#include "base/place.h"
#include "field/islands.h"

#include <criterion/criterion.h>

enum {
    BRICKS = 6,
    SIDE = 4 * BRICKS,
    COUNT = SIDE * SIDE * SIDE,
    WINDOW = 2
};

typedef struct volume {
    bool air[COUNT], sure[COUNT];
    int32_t corner[3]; // of the window, in bricks
} volume;

static void flip_strays(const volume *given, bool *air, bool kind) {
    static int stack[COUNT];
    bool reached[COUNT] = {0};
    int height = 0;
    for (int at = 0; at < COUNT; at++)
        if ((reached[at] = given->sure[at] && given->air[at] == kind))
            stack[height++] = at;
    while (height) {
        const int at = stack[--height], steps[] = {1, -1, SIDE, -SIDE, SIDE * SIDE, -SIDE * SIDE};
        for (int side = 0; side < 6; side++) {
            const int next = at + steps[side]; // the faces are sure rock, so wrapping round does no harm
            if (next >= 0 && next < COUNT && !reached[next] && air[next] == kind)
                reached[stack[height++] = next] = true;
        }
    }
    for (int at = 0; at < COUNT; at++)
        air[at] ^= air[at] == kind && !reached[at];
}

static int sample_index(const volume *given, const int32_t brick[3], int bit) {
    int index = 0;
    for (int axis = 2; axis >= 0; axis--) {
        const int along = 4 * (given->corner[axis] + brick[axis]) + gr_coordinate_in_brick(bit, axis);
        if (along < 0 || along >= SIDE)
            return 0;
        index = index * SIDE + along;
    }
    return index;
}

static grotto_status sample(void *context, const int32_t at[3], gr_brick *brick) {
    const volume *given = context;
    *brick = (gr_brick){0};
    for (int bit = 0; bit < 64; bit++) {
        brick->air |= (uint64_t)given->air[sample_index(given, at, bit)] << bit;
        brick->kept |= (uint64_t)given->sure[sample_index(given, at, bit)] << bit;
    }
    return GROTTO_OK;
}

static int count_wrong(volume *given, const bool *expected, bool fill, bool remove) {
    gr_arena arena = {0};
    gr_brick bricks[WINDOW * WINDOW * WINDOW];
    for (int at = 0; at < 8; at++)
        sample(given, (int32_t[]){at & 1, at >> 1 & 1, at >> 2}, &bricks[at]);
    const gr_islands_def def = {bricks, {WINDOW, WINDOW, WINDOW}, fill, remove, false, UINT32_MAX, sample, given};
    cr_assert_eq(gr_find_islands(&def, &(gr_job){.scratch = &arena}), GROTTO_OK);
    int wrong = 0;
    for (int at = 0; at < 8; at++)
        for (int bit = 0; bit < 64; bit++)
            wrong += ((bricks[at].air ^ gr_brick_flips(&bricks[at])) >> bit & 1) !=
                     expected[sample_index(given, (int32_t[]){at & 1, at >> 1 & 1, at >> 2}, bit)];
    gr_arena_free(&arena);
    return wrong;
}

Test(islands, every_window_agrees_with_a_flood_fill) {
    static volume given;
    static bool expected[COUNT];
    for (uint64_t key = 0; key < 12; key++) {
        const bool fill = key % 4 != 1, remove = key % 4 != 2;
        int flipped = 0, wrong = 0;
        for (int at = 0; at < COUNT; at++) {
            const bool face =
                at % SIDE % (SIDE - 1) == 0 || at / SIDE % SIDE % (SIDE - 1) == 0 || at / SIDE / SIDE % (SIDE - 1) == 0;
            given.air[at] = expected[at] = !face && gr_random(key, (uint64_t)at) < 0.3 + 0.04 * (double)key;
            given.sure[at] = face || (given.air[at] && gr_random(~key, (uint64_t)at) < 0.002);
        }
        if (fill)
            flip_strays(&given, expected, true);
        if (remove)
            flip_strays(&given, expected, false);
        for (int at = 0; at < COUNT; at++)
            flipped += expected[at] != given.air[at];
        for (int window = 0; window < 27; window++) {
            memcpy(given.corner, (int32_t[]){window % 3 * 2, window / 3 % 3 * 2, window / 9 * 2}, sizeof given.corner);
            wrong += count_wrong(&given, expected, fill, remove);
        }
        cr_assert(flipped && !wrong, "case %d: %d flipped, %d wrong", (int)key, flipped, wrong);
    }
}
