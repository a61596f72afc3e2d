#include "base/hash.h"
#include "plan/index.h"

#include <criterion/criterion.h>

static gr_box random_box(uint64_t key) {
    const gr_vec3 centre = {gr_random_between(key, 0, -200, 200), gr_random_between(key, 1, -30, 30),
                            16 * floor(gr_random_between(key, 2, -12, 12))};
    return gr_box_around(centre,
                         (key % 50 ? 8 : 80) * floor(gr_random_between(key, 3, 0, 5))); // many end on a cell's border
}

Test(index, finds_each_overlapping_box_once) {
    gr_arena arena = {0};
    gr_index index = {0};
    gr_ids found = {0};
    for (uint32_t id = 0; id < 900; id++) {
        cr_assert(gr_index_add(&index, &arena, random_box(id)));
        const gr_box asked = random_box(id + 5000);
        cr_assert(gr_index_find(&index, asked, &arena, &found));
        gr_sort_ids(&found);
        uint32_t matched = 0, expected = 0;
        for (uint32_t other = 0; other <= id; other++) {
            const bool overlaps = gr_boxes_overlap(asked, random_box(other));
            matched += overlaps && expected < found.count && found.items[expected] == other;
            expected += overlaps;
        }
        cr_assert(matched == expected && expected == found.count);
    }
    gr_arena_free(&arena);
}

// The largest is too large for slabs.
Test(index, a_sealed_one_finds_what_a_scan_does_in_its_order) {
    static const uint32_t counts[] = {0, 1, 64, 65, 900, 5000};
    for (const uint32_t *count = counts; count < counts + sizeof counts / sizeof *counts; count++) {
        gr_arena arena = {0};
        gr_index index = {0};
        gr_ids found = {0};
        for (uint32_t id = 0; id < *count; id++)
            cr_assert(gr_index_add(&index, &arena, random_box(id)));
        cr_assert(gr_index_seal(&index, &arena));
        for (uint32_t at = 0; at < 100; at++) {
            gr_box asked = random_box(at);
            asked.max.y = at % 10 ? asked.max.y : INFINITY;
            cr_assert(gr_index_find_in_order(&index, asked, &arena, &found));
            uint32_t matched = 0, expected = 0;
            for (uint32_t id = 0; id < *count; id++) {
                const bool overlaps = gr_boxes_overlap(asked, random_box(id));
                matched += overlaps && expected < found.count && found.items[expected] == id;
                expected += overlaps;
            }
            cr_assert(matched == expected && expected == found.count);
        }
        gr_arena_free(&arena);
    }
}
