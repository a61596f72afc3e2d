// Cellular automata with "where": "everywhere". The result is as if one automaton ran over all the spec's bounds; only
// the part inside the box is computed.
#include "base/error.h"
#include "plan/volumes/volumes.h"

static const double most_cells = 6.4e7, most_cells_in_a_region = 4e6;

static bool is_wanted(const gr_spec *spec) {
    return spec->automata.where == GR_AUTOMATA_EVERYWHERE;
}

// A cell affects others one cell farther away with each step, and the distance transform and blur reach a few more.
// With a halo that wide, a region of an endless cave gets the same values as one run over all space.
static double fit(const gr_spec *spec, gr_box box, gr_grid *grid) {
    double cells = 2 * GR_LATTICE_RANGE + 2;
    for (uint32_t rule = 0; rule < spec->automata.rule_count; rule++)
        cells += spec->automata.rules[rule].steps;
    return gr_grid_fit(grid, gr_box_intersection(gr_box_grow(box, cells * spec->automata.cell_size), spec->bounds),
                       spec->automata.cell_size);
}

static grotto_status check(const gr_spec *spec, gr_box box, grotto_error *error) {
    const double limit = spec->endless ? most_cells_in_a_region : most_cells;
    if (fit(spec, box, &(gr_grid){0}) <= limit)
        return GROTTO_OK;
    return gr_fail_at(error, GROTTO_OVER_LIMIT, "/automata/cell_size",
                      "The automata pass the limit of %.0f cells in %s. Use larger cells or smaller bounds.", limit,
                      spec->endless ? "one region of an endless cave" : "a cave");
}

static grotto_status grow(const gr_volume_def *def, gr_lattice *lattice) {
    const gr_spec *spec = def->spec;
    const gr_job *job = def->job;
    gr_grid grid;
    gr_cells cells;
    fit(spec, def->box, &grid);
    if (!gr_cells_create(&cells, grid.size, job->scratch))
        return gr_no_memory(job->error);
    for (uint32_t y = 1; y + 1 < grid.size[1]; y++) {
        GR_TRY(gr_check_cancel(job->cancel, job->error));
        for (uint32_t z = 1; z + 1 < grid.size[2]; z++) {
            const uint64_t row = gr_start_row_key(spec->seed, grid.first[1] + y, grid.first[2] + z);
            for (uint32_t x = 1; x + 1 < grid.size[0]; x++)
                gr_cell_set(&cells, x, y, z, gr_starts_as_rock(row, grid.first[0] + x, spec->automata.fill), false);
        }
    }
    gr_pin_pillars(def, &grid, spec->automata.cell_size, &cells);
    GR_TRY(gr_grid_grow(&grid, &cells, &spec->automata, grid.size[1] / 2, def->arena, job));
    *lattice = gr_grid_lattice(&grid, spec->automata.cell_size, def->box);
    if (spec->pockets == GR_POCKETS_CONNECT && !gr_grid_connect(&grid, &cells, job->scratch))
        return gr_no_memory(job->error);
    return gr_grid_to_distances(&grid, spec->automata.blur, job->scratch) ? GROTTO_OK : gr_no_memory(job->error);
}

const gr_volume_method gr_automata_volume = {"automata", is_wanted, check, grow, false};
