// Runs the volume methods in order, and holds the steps that they share.
#include "plan/volumes/volumes.h"

#include "base/error.h"
#include "plan/terrain/land.h"

#define METHOD(name) &gr_##name##_volume,
static const gr_volume_method *const methods[] = {GR_VOLUME_METHODS(METHOD)};

static const char *first_volume(const gr_spec *spec) {
    for (int at = 0; at < GR_MOST_VOLUMES; at++)
        if (methods[at]->is_wanted(spec))
            return methods[at]->key;
    return NULL;
}

bool gr_has_volumes(const gr_spec *spec) {
    return first_volume(spec);
}

grotto_status gr_check_volumes(const gr_spec *spec, gr_box box, grotto_error *error) {
    if (spec->endless && spec->pockets == GR_POCKETS_CONNECT && gr_has_volumes(spec))
        return gr_fail_at(error, GROTTO_IMPOSSIBLE, "/pockets",
                          "Pockets cannot be connected in an endless cave that has %s everywhere. Fill or keep them.",
                          first_volume(spec));
    for (int at = 0; at < GR_MOST_VOLUMES; at++)
        if (methods[at]->is_wanted(spec))
            GR_TRY(methods[at]->check(spec, box, error));
    return GROTTO_OK;
}

grotto_status gr_grow_volumes(const gr_spec *spec, gr_box box, gr_arena *arena, const gr_job *job, gr_region *region) {
    for (int at = 0; at < GR_MOST_VOLUMES; at++) {
        if (!methods[at]->is_wanted(spec))
            continue;
        gr_lattice *lattice = GR_ALLOC(arena, gr_lattice, 1);
        if (!lattice)
            return gr_no_memory(job->error);
        const gr_arena_mark mark = gr_arena_save(job->scratch);
        GR_TRY(methods[at]->grow(&(gr_volume_def){spec, box, region, arena, job}, lattice));
        gr_arena_rewind(job->scratch, mark);
        region->volume_count = methods[at]->replaces ? 0 : region->volume_count;
        region->volumes[region->volume_count++] = lattice;
    }
    return GROTTO_OK;
}

gr_cell_range gr_cells_in(const gr_grid *grid, double cell_size, gr_box box) {
    gr_cell_range range;
    for (int axis = 0; axis < 3; axis++) {
        const double first = (double)grid->first[axis], size = grid->size[axis];
        range.low[axis] = (uint32_t)gr_clamp(ceil(gr_axis(box.min, axis) / cell_size) - first, 0, size);
        range.high[axis] = (uint32_t)gr_clamp(floor(gr_axis(box.max, axis) / cell_size) - first + 1, 0, size);
    }
    return range;
}

void gr_pin_pillars(const gr_volume_def *def, const gr_grid *grid, double cell_size, gr_cells *cells) {
    for (uint32_t at = 0; !def->spec->endless && at < def->region->chamber_count; at++) {
        const gr_chamber *chamber = &def->region->chambers[at];
        const double radius = gr_max(0.5 * chamber->span, 1.5 * cell_size + def->spec->voxel_size);
        gr_box box = gr_box_around(chamber->position, radius);
        box.max.y = chamber->floor;
        const gr_cell_range range = gr_cells_in(grid, cell_size, box);
        for (uint32_t z = range.low[2]; chamber->has_spawn && z < range.high[2]; z++)
            for (uint32_t x = range.low[0]; x < range.high[0]; x++)
                if (gr_flat_distance(gr_cell_centre(grid, cell_size, x, 0, z), chamber->position) <= radius)
                    for (uint32_t y = 0; y < range.high[1]; y++)
                        gr_cell_set(cells, x, y, z, true, true);
    }
}

// Unpins the cells that may be air: all but the grid's faces, the roof under the ground, and the pillars.
static void free_cells(const gr_volume_def *def, const gr_grid *grid, double cell_size, gr_cells *cells) {
    const gr_land *ground = def->region->ground;
    for (uint32_t z = 1; z + 1 < grid->size[2]; z++) {
        for (uint32_t x = 1; x + 1 < grid->size[0]; x++) {
            const double ceiling = gr_ceiling_over(ground, gr_cell_centre(grid, cell_size, x, 0, z), 0);
            for (uint32_t y = 1; y + 1 < grid->size[1] && (double)(grid->first[1] + y) * cell_size < ceiling; y++)
                gr_cell_set(cells, x, y, z, false, false);
        }
    }
    gr_pin_pillars(def, grid, cell_size, cells);
}

static bool is_pinned(const gr_grid *grid, const gr_cells *cells, size_t cell) {
    return gr_cell_is_rock(cells, (uint32_t)(cell % grid->row), (uint32_t)(cell / grid->layer),
                           (uint32_t)(cell % grid->layer / grid->row));
}

// Connects the grid's bodies of air. The tunnels get a distance field of their own, which is then united with the
// grid's; transforming the whole grid again would snap every other wall to the cells.
static bool add_tunnels(gr_grid *grid, const gr_cells *cells, gr_arena *scratch) {
    enum {
        DUG = 1,
        OPEN
    };
    gr_grid tunnels = *grid;
    tunnels.values = GR_ALLOC(scratch, int8_t, grid->count);
    for (size_t cell = 0; tunnels.values && cell < grid->count; cell++)
        // shallower air does not count, as wall detail may close it
        tunnels.values[cell] = grid->values[cell] > GR_LATTICE_STEPS / 2 ? OPEN : -1;
    if (!tunnels.values || !gr_grid_connect(&tunnels, cells, scratch))
        return false;
    for (size_t cell = 0; cell < grid->count; cell++)
        tunnels.values[cell] = tunnels.values[cell] == DUG ? 1 : -1;
    if (!gr_grid_to_distances(&tunnels, 0, scratch))
        return false;
    for (size_t cell = 0; cell < grid->count; cell++)
        if (tunnels.values[cell] > grid->values[cell])
            grid->values[cell] = tunnels.values[cell];
    return true;
}

grotto_status gr_finish_volume(const gr_volume_def *def, double cell_size, gr_grid *grid, gr_lattice *lattice) {
    gr_arena *scratch = def->job->scratch;
    *lattice = gr_grid_lattice(grid, cell_size, def->box);
    if (def->spec->endless)
        return GROTTO_OK;
    gr_cells cells;
    if (!gr_cells_create(&cells, grid->size, scratch))
        return gr_no_memory(def->job->error);
    free_cells(def, grid, cell_size, &cells);
    for (size_t cell = 0; cell < grid->count; cell++)
        if (grid->values[cell] > -GR_LATTICE_STEPS && is_pinned(grid, &cells, cell))
            grid->values[cell] = -GR_LATTICE_STEPS;
    if (def->spec->pockets == GR_POCKETS_CONNECT && !add_tunnels(grid, &cells, scratch))
        return gr_no_memory(def->job->error);
    return GROTTO_OK;
}
