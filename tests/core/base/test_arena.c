#include "base/list.h"

#include <criterion/criterion.h>
#include <stdint.h>

Test(arena, a_rewound_arena_reuses_its_blocks) {
    gr_arena arena = {0};
    size_t warm = 0;
    for (int round = 0; round < 4; round++) {
        const gr_arena_mark mark = gr_arena_save(&arena);
        for (size_t size = 0; size < 3000000; size = size * 3 + 1)
            cr_assert_eq((uintptr_t)GR_ZEROED(&arena, char, size) % 32, 0);
        gr_arena_rewind(&arena, mark);
        cr_assert(round == 0 || arena.reserved == warm);
        warm = arena.reserved;
    }
    cr_assert(arena.used == 0 && arena.peak > 3000000);
    gr_arena_free(&arena);
}

Test(arena, a_size_that_overflows_is_refused) {
    gr_arena arena = {0};
    cr_assert_null(GR_ALLOC(&arena, double, SIZE_MAX / 4));
}

Test(arena, a_large_list_leaves_no_dead_copies) {
    gr_arena arena = {0};
    GR_LIST(uint32_t) list = {0};
    for (uint32_t at = 0; at < 1 << 22; at++)
        if (!GR_PUSH_LARGE(&arena, &list, at) || (at % 100000 == 0 && !GR_ZEROED(&arena, char, 100)))
            cr_assert_fail();
    uint32_t right = 0;
    while (right < list.count && list.items[right] == right)
        right++;
    cr_assert_eq(right, 1 << 22);
    cr_assert_eq((uintptr_t)list.items % 32, 0);
    cr_assert_lt(arena.reserved, 24 << 20);
    gr_arena_free(&arena);
}
