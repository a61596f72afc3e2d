#include "base/hash.h"
#include "field/solid_index.h"

#include <criterion/criterion.h>

// Some lie outside the chunk, which runs from 0 to 18 m.
static gr_box random_box(uint64_t key) {
    const gr_vec3 middle = {gr_random_between(key, 0, -3, 21), gr_random_between(key, 1, -3, 21),
                            gr_random_between(key, 2, -3, 21)};
    return gr_box_around(middle, gr_random_between(key, 3, 0, 3));
}

Test(solid_index, finds_every_solid_that_meets_a_box_in_order_and_few_others) {
    static gr_window_solid solids[300];
    for (uint32_t at = 0; at < 300; at++)
        solids[at].body = random_box(gr_hash(1, at));
    gr_arena arena = {0};
    gr_slab_index index;
    cr_assert(gr_index_solids(solids, 300, (gr_vec3){0}, 0.5, &arena, &index));
    int met = 0, found = 0, missed = 0;
    for (uint64_t key = 0; key < 200; key++) {
        const gr_box box = random_box(gr_hash(2, key));
        const gr_near_boxes near = gr_boxes_near(&index, box);
        for (uint32_t at = 0; at < 300; at++) {
            const bool meets = gr_boxes_overlap(solids[at].body, box), listed = gr_next_box(&near, at) == at;
            met += meets;
            found += listed;
            missed += meets && !listed;
        }
    }
    cr_expect(met > 500 && !missed && found < 2 * met, "%d meet, %d found, %d missed", met, found, missed);
    gr_arena_free(&arena);
}
