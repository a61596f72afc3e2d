// Fitting a grid to a box, drawing its starting cells, and unpacking an automaton's bits into it.
#include "plan/automata/grid.h"

#include "base/error.h"
#include "base/hash.h"

double gr_grid_fit(gr_grid *grid, gr_box box, double cell_size) {
    double count = 1;
    *grid = (gr_grid){0};
    for (int axis = 0; axis < 3; axis++) {
        const double first = floor(gr_axis(box.min, axis) / cell_size);
        const double size = gr_max(3, ceil(gr_axis(box.max, axis) / cell_size) - first + 1);
        grid->first[axis] = (int64_t)first;
        grid->size[axis] = (uint32_t)gr_min(size, UINT32_MAX);
        count *= size;
    }
    grid->row = grid->size[0];
    grid->layer = grid->row * grid->size[2];
    grid->count = grid->layer * grid->size[1];
    return count;
}

uint64_t gr_start_row_key(uint64_t seed, int64_t y, int64_t z) {
    enum {
        PURPOSE = 0xCE11
    };
    return gr_hash_cell(seed, PURPOSE, y, z);
}

bool gr_starts_as_rock(uint64_t row_key, int64_t x, double chance) {
    return gr_random(row_key, (uint64_t)x) < chance;
}

grotto_status gr_grid_grow(gr_grid *grid, gr_cells *cells, const gr_automata_spec *automata, uint32_t plan_layer,
                           gr_arena *arena, const gr_job *job) {
    for (uint32_t rule = 0; rule < automata->rule_count; rule++)
        GR_TRY(gr_cells_run(cells, &automata->rules[rule], plan_layer, job));
    grid->values = GR_ZEROED(arena, int8_t, grid->count + 3);
    if (!grid->values)
        return gr_no_memory(job->error);
    int8_t *value = grid->values;
    for (size_t word = 0; word < cells->words; word += cells->row_words)
        for (uint32_t x = 0; x < grid->size[0]; x++)
            *value++ = cells->rock[word + x / 64] >> x % 64 & 1 ? -1 : 1;
    return GROTTO_OK;
}

gr_lattice gr_grid_lattice(const gr_grid *grid, double cell_size, gr_box box) {
    return (gr_lattice){
        .first = {grid->first[0], grid->first[1], grid->first[2]},
        .size = {grid->size[0], grid->size[1], grid->size[2]},
        .cell_size = cell_size,
        .box = box,
        .samples = grid->values,
    };
}
