#include "base/place.h"
#include "dressing/chance.h"
#include "dressing/sieve.h"

#include <criterion/criterion.h>

enum {
    BOXES = 21
};

static const gr_vec3 origin = {1.6e7, -40, -9e6};

// On a grid of a third of a metre, so that many only touch. Some are too far off for 16 bits.
static gr_box box_of(uint64_t key) {
    const gr_vec3 far = {key % 7 ? 0 : 5000, 0, 0}, low = gr_snapped(gr_scale(gr_random_in_cube(key), 2), 1.0 / 3);
    const gr_vec3 size = gr_snapped(gr_scale(gr_add(gr_random_in_cube(~key), (gr_vec3){1, 1, 1}), 1.5), 1.0 / 3);
    return (gr_box){gr_add(gr_add(origin, far), low), gr_add(gr_add(origin, far), gr_add(low, size))};
}

Test(sieve, lets_through_every_box_that_meets_and_none_that_is_well_clear) {
    gr_arena arena = {0};
    gr_box_sieve sieve;
    cr_assert(gr_sieve_create(origin, BOXES, &arena, &sieve));
    for (uint32_t at = 0; at < BOXES; at++)
        gr_sieve_set(&sieve, at, box_of(at));
    uint32_t met = 0;
    for (uint64_t key = 100; key < 2100; key++) {
        const gr_box box = box_of(key);
        const gr_sieve_box wanted = gr_sieve_box_of(&sieve, box);
        for (uint32_t at = 0; at < 3 * GR_SIEVE_GROUP; at++) {
            const bool passes = gr_sift(&sieve, at - at % GR_SIEVE_GROUP, &wanted) >> at % GR_SIEVE_GROUP * 8 & 1;
            met += passes;
            if (at < BOXES && gr_boxes_overlap(box, box_of(at)))
                cr_assert(passes, "box %u, key %lu", at, key);
            else if (at >= BOXES || (at % 7 && !gr_boxes_overlap(gr_box_grow(box, 0.13), box_of(at))))
                cr_assert_not(passes, "box %u, key %lu", at, key);
        }
    }
    cr_assert_gt(met, 1000);
    gr_arena_free(&arena);
}
