// The tree of touched chunks, against a plain list of them, from the origin to the limits of the world.
#include "base/hash.h"
#include "history/index.h"

#include <criterion/criterion.h>

enum {
    KEYS = 2000
};

static grotto_chunk_key keys[KEYS];

static void mark(void *found, grotto_chunk_key key, const cell *touched) {
    cr_assert_eq(chunk_key_compare(&key, &keys[touched->count]), 0);
    ((bool *)found)[touched->count] = true;
}

static bool overlaps(grotto_chunk_key key, grotto_box box) {
    const double corner[3] = {key.x, key.y, key.z};
    for (int axis = 0; axis < 3; axis++)
        if (corner[axis] > box.max[axis] || corner[axis] + 1 < box.min[axis])
            return false;
    return true;
}

static int32_t somewhere(uint64_t key, uint64_t draw) {
    const int32_t reach = key % 3 ? 20 : GROTTO_MAX_CHUNK_INDEX;
    return (int32_t)gr_random_between(key, draw, -reach, reach + 1);
}

Test(index, a_region_gives_just_the_chunks_in_it_that_were_touched_since) {
    chunk_index index = {0};
    uint32_t count = 0;
    for (uint64_t draw = 0; count < KEYS; draw++) {
        keys[count] = (grotto_chunk_key){0, somewhere(draw, 0), somewhere(draw, 1), somewhere(draw, 2)};
        if (index_find(&index, keys[count]))
            continue;
        index_claim(&index, NULL, keys[count], count)->count = count; // which here names the key
        count++;
    }
    size_t total = 0;
    for (uint64_t trial = 0; trial < 200; trial++) {
        chunk_region region = {.chunk_size = 1};
        for (uint64_t axis = 0; axis < 3; axis++) {
            const double a = somewhere(trial, 3 + axis), b = somewhere(trial, 6 + axis);
            region.box.min[axis] = (a < b ? a : b) + 0.5;
            region.box.max[axis] = (a < b ? b : a) + 1;
        }
        const uint32_t since = trial % 2 ? 0 : (uint32_t)trial * 9;
        bool found[KEYS] = {0}, same = true;
        index_visit(&index, &region, since, mark, found);
        for (uint32_t i = 0; i < KEYS; i++) {
            same = same && found[i] == (i >= since && overlaps(keys[i], region.box));
            total += found[i];
        }
        cr_assert(same, "trial %d", (int)trial);
    }
    cr_assert_gt(total, KEYS);
    index_free(&index);
}
