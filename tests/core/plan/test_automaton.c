#include "base/hash.h"
#include "plan/automata/grid.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

enum {
    WIDTH = 70,
    HEIGHT = 9,
    DEPTH = 11,
    PLAN_LAYER = 4
};

typedef struct naive {
    uint32_t state[HEIGHT][DEPTH][WIDTH];
    bool pinned[HEIGHT][DEPTH][WIDTH];
} naive;

static uint32_t live_neighbours(const naive *cells, const gr_rule *rule, int x, int y, int z) {
    uint32_t count = 0;
    for (int near = 0; near < 27; near++) {
        const int dx = near % 3 - 1, dy = near / 3 % 3 - 1, dz = near / 9 - 1, away = abs(dx) + abs(dy) + abs(dz);
        if (away && (rule->neighborhood == GR_MOORE || (rule->neighborhood == GR_VON_NEUMANN ? away == 1 : dy == 0)))
            count += cells->state[y + dy][z + dz][x + dx] == rule->states - 1;
    }
    return count;
}

static void naive_step(naive *cells, const gr_rule *rule) {
    const naive before = *cells;
    for (int at = 0; at < WIDTH * HEIGHT * DEPTH; at++) {
        const int x = at % WIDTH, z = at / WIDTH % DEPTH, y = at / WIDTH / DEPTH;
        if (before.pinned[y][z][x])
            continue;
        const uint32_t state = before.state[y][z][x], top = rule->states - 1,
                       count = live_neighbours(&before, rule, x, y, z);
        const bool alive = state == top ? rule->survival >> count & 1 : state == 0 && rule->birth >> count & 1;
        cells->state[y][z][x] = alive ? top : state - (state > 0);
    }
}

static void compare_with_naive(const gr_rule *rule, uint64_t key, gr_isa isa) {
    static naive expected;
    gr_arena arena = {0};
    gr_cells cells;
    cr_assert(gr_cells_create(&cells, (uint32_t[]){WIDTH, HEIGHT, DEPTH}, &arena));
    for (uint32_t at = 0; at < WIDTH * HEIGHT * DEPTH; at++) {
        const uint32_t x = at % WIDTH, z = at / WIDTH % DEPTH, y = at / WIDTH / DEPTH;
        const bool face = x % (WIDTH - 1) == 0 || y % (HEIGHT - 1) == 0 || z % (DEPTH - 1) == 0;
        const bool rock = face || gr_random(key, at) < 0.5, pinned = face || gr_random(key + 1, at) < 0.02;
        gr_cell_set(&cells, x, y, z, rock, pinned);
        expected.state[y][z][x] = rock ? rule->states - 1 : 0;
        expected.pinned[y][z][x] = pinned;
    }
    for (uint32_t step = 0; step < rule->steps; step++)
        naive_step(&expected, rule);
    cr_assert_eq(gr_cells_run(&cells, rule, PLAN_LAYER, &(gr_job){.scratch = &arena, .isa = isa}), GROTTO_OK);
    uint32_t wrong = 0;
    for (uint32_t at = 0; at < WIDTH * HEIGHT * DEPTH; at++) {
        const uint32_t x = at % WIDTH, z = at / WIDTH % DEPTH, y = at / WIDTH / DEPTH;
        const bool extruded = rule->neighborhood == GR_MOORE_2D && !expected.pinned[y][z][x];
        wrong += gr_cell_is_rock(&cells, x, y, z) != (expected.state[extruded ? PLAN_LAYER : y][z][x] > 0);
    }
    cr_assert_eq(wrong, 0, "%u cells differ: neighbourhood %d, %u states", wrong, rule->neighborhood, rule->states);
    gr_arena_free(&arena);
}

Test(automaton, equals_a_naive_run_cell_for_cell) {
    const uint32_t counts[] = {[GR_MOORE] = 27, [GR_VON_NEUMANN] = 7, [GR_MOORE_2D] = 9}, states[] = {2, 3, 6, 256};
    for (uint64_t key = 0; key < 24; key++) {
        const gr_neighborhood neighborhood = (gr_neighborhood)(key % 3);
        const uint32_t all = (1U << counts[neighborhood]) - 1;
        const gr_rule rule = {(uint32_t)gr_hash(key, 1) & all, (uint32_t)gr_hash(key, 2) & all, states[key % 4],
                              neighborhood, (uint32_t)key % 7};
        compare_with_naive(&rule, key, key < 12 ? GR_ISA_BASELINE : gr_choose_isa(GROTTO_SIMD_AUTO));
    }
}

Test(automaton, distances_are_euclidean) {
    gr_arena arena = {0};
    gr_grid grid;
    gr_grid_fit(&grid, gr_box_around((gr_vec3){0}, 5), 1);
    grid.values = memset(GR_ALLOC(&arena, int8_t, grid.count), -1, grid.count);
    const size_t middle = 5 * (1 + grid.row + grid.layer);
    grid.values[middle] = 1;
    cr_assert(gr_grid_to_distances(&grid, 0, &arena));
    cr_assert_eq(grid.values[middle], GR_LATTICE_STEPS / 2);
    cr_assert_eq(grid.values[middle - grid.layer], -GR_LATTICE_STEPS / 2);
    cr_assert_eq(grid.values[middle + 2 + 2 * grid.row + grid.layer], -GR_LATTICE_STEPS * 5 / 2);
    gr_arena_free(&arena);
}
