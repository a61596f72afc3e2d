#include "plan/automata/automata.h"

#include "base/error.h"
#include "plan/automata/grid.h"

// A cell's fate spreads one cell a step, and its distance and blur a few more. With that much halo, a tile of an
// endless cave equals one run over all space.
static gr_box with_halo(const gr_spec *spec, gr_box box) {
    double cells = 2 * GR_LATTICE_RANGE + 2;
    for (uint32_t rule = 0; rule < spec->automata.rule_count; rule++)
        cells += spec->automata.rules[rule].steps;
    return gr_box_intersection(gr_box_grow(box, cells * spec->automata.cell_size), spec->bounds);
}

double gr_everywhere_cell_count(const gr_spec *spec, gr_box box) {
    gr_grid grid;
    return gr_grid_fit(&grid, with_halo(spec, box), spec->automata.cell_size);
}

static void pin_pillar(const gr_spec *spec, const gr_grid *grid, const gr_chamber *chamber, gr_cells *cells) {
    const double cell = spec->automata.cell_size, radius = gr_max(0.5 * chamber->span, 1.5 * cell + spec->voxel_size);
    gr_grid around;
    gr_grid_fit(&around, gr_box_around(chamber->position, radius), cell);
    for (int64_t z = around.first[2]; z < around.first[2] + around.size[2]; z++) {
        for (int64_t x = around.first[0]; x < around.first[0] + around.size[0]; x++) {
            const int64_t column_x = x - grid->first[0], column_z = z - grid->first[2];
            if (column_x < 0 || column_z < 0 || column_x >= grid->size[0] || column_z >= grid->size[2] ||
                gr_flat_distance((gr_vec3){(double)x * cell, 0, (double)z * cell}, chamber->position) > radius)
                continue;
            for (uint32_t y = 0; y < grid->size[1] && (double)(grid->first[1] + y) * cell < chamber->floor; y++)
                gr_cell_set(cells, (uint32_t)column_x, y, (uint32_t)column_z, true, true);
        }
    }
}

static grotto_status grow(const gr_spec *spec, gr_grid *grid, const gr_region *standing, gr_arena *arena,
                          const gr_job *job) {
    gr_cells cells;
    if (!gr_cells_create(&cells, grid->size, job->scratch))
        return gr_no_memory(job->error);
    for (uint32_t y = 1; y + 1 < grid->size[1]; y++) {
        GR_TRY(gr_check_cancel(job->cancel, job->error));
        for (uint32_t z = 1; z + 1 < grid->size[2]; z++) {
            const uint64_t row = gr_start_row_key(spec->seed, grid->first[1] + y, grid->first[2] + z);
            for (uint32_t x = 1; x + 1 < grid->size[0]; x++)
                gr_cell_set(&cells, x, y, z, gr_starts_as_rock(row, grid->first[0] + x, spec->automata.fill), false);
        }
    }
    for (uint32_t at = 0; standing && at < standing->chamber_count; at++)
        if (standing->chambers[at].has_spawn)
            pin_pillar(spec, grid, &standing->chambers[at], &cells);
    GR_TRY(gr_grid_grow(grid, &cells, &spec->automata, grid->size[1] / 2, arena, job));
    if (spec->pockets == GR_POCKETS_CONNECT && !gr_grid_connect(grid, &cells, job->scratch))
        return gr_no_memory(job->error);
    return gr_grid_measure(grid, spec->automata.blur, job->scratch) ? GROTTO_OK : gr_no_memory(job->error);
}

grotto_status gr_grow_everywhere(const gr_spec *spec, gr_box box, const gr_region *standing, gr_arena *arena,
                                 const gr_job *job, const gr_lattice **lattice) {
    gr_grid grid;
    gr_grid_fit(&grid, with_halo(spec, box), spec->automata.cell_size);
    const gr_arena_mark mark = gr_arena_save(job->scratch);
    GR_TRY(grow(spec, &grid, standing, arena, job));
    gr_arena_rewind(job->scratch, mark);
    const gr_lattice grown = gr_grid_lattice(&grid, spec->automata.cell_size, box);
    *lattice = gr_arena_copy(arena, &grown, 1, sizeof grown);
    return *lattice ? GROTTO_OK : gr_no_memory(job->error);
}
