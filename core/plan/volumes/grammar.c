// The voxel grammar as a volume: the cave so far is sampled to densities, the rules rewrite them (rewriting.c), and the
// result becomes a lattice.
#include "base/error.h"
#include "base/hash.h"
#include "plan/terrain/land.h"
#include "plan/volumes/rewriting.h"

static const double most_cells = 3.2e7, most_work = 2e9; // cells times passes times symbols

static bool is_wanted(const gr_spec *spec) {
    return spec->grammar.enabled;
}

static gr_box range_of(const gr_grammar_spec *grammar, gr_box bounds) {
    return (gr_box){gr_is_given(grammar->from.x) ? grammar->from : bounds.min,
                    gr_is_given(grammar->to.x) ? grammar->to : bounds.max};
}

static grotto_status check(const gr_spec *spec, gr_box box, grotto_error *error) {
    const gr_grammar_spec *grammar = &spec->grammar;
    const gr_box range = gr_box_intersection(range_of(grammar, box), box);
    if (gr_box_is_empty(range))
        return gr_fail_at(error, GROTTO_IMPOSSIBLE, "/grammar", "The grammar's range is outside the bounds.");
    const double cells = gr_grid_fit(&(gr_grid){0}, box, grammar->cell_size);
    const double places = gr_grid_fit(&(gr_grid){0}, range, grammar->cell_size) /
                          (grammar->stride[0] * grammar->stride[1] * grammar->stride[2]);
    double symbols = 0;
    for (const gr_rewrite_spec *rule = grammar->rules; rule < grammar->rules + grammar->rule_count; rule++)
        symbols += (rule->turn ? 4 : 1) * (1 + rule->match.size[0] * rule->match.size[1] * rule->match.size[2]);
    if (cells <= most_cells && places * symbols * grammar->passes <= most_work)
        return GROTTO_OK;
    return gr_fail_at(
        error, GROTTO_OVER_LIMIT, "/grammar",
        "The grammar passes the limit of %.0f cells, or of %.0f symbols tried. Use larger cells, a longer "
        "stride, a smaller range, or fewer passes or rules.",
        most_cells, most_work);
}

// The lattice's distance at a point, in metres, by trilinear interpolation.
static double distance_in(const gr_lattice *lattice, gr_vec3 point) {
    size_t low[3];
    double share[3], sum = 0;
    for (int axis = 0; axis < 3; axis++) {
        const double place = gr_clamp(gr_axis(point, axis) / lattice->cell_size - (double)lattice->first[axis], 0,
                                      lattice->size[axis] - 1.000001);
        low[axis] = (size_t)place;
        share[axis] = place - floor(place);
    }
    for (size_t corner = 0; corner < 8; corner++) {
        const size_t x = corner & 1, y = corner >> 1 & 1, z = corner >> 2;
        sum += lattice->samples[((low[1] + y) * lattice->size[2] + low[2] + z) * lattice->size[0] + low[0] + x] *
               (x ? share[0] : 1 - share[0]) * (y ? share[1] : 1 - share[1]) * (z ? share[2] : 1 - share[2]);
    }
    return sum * lattice->cell_size / GR_LATTICE_STEPS;
}

// The density runs from full to nothing over the two cells round a wall.
static void take_in_volumes(const gr_volume_def *def, const gr_grid *grid) {
    const double cell_size = def->spec->grammar.cell_size;
    const gr_land *ground = def->region->ground;
    int8_t *density = grid->values;
    for (uint32_t y = 0; y < grid->size[1]; y++) {
        for (uint32_t z = 0; z < grid->size[2]; z++) {
            for (uint32_t x = 0; x < grid->size[0]; x++) {
                const gr_vec3 centre = gr_cell_centre(grid, cell_size, x, y, z);
                double air = ground ? centre.y - gr_land_at(ground, centre) : -INFINITY;
                for (uint32_t at = 0; at < def->region->volume_count; at++)
                    air = gr_max(air, distance_in(def->region->volumes[at], centre));
                *density++ = (int8_t)(gr_clamp(0.5 - 0.5 * air / cell_size, 0, 1) * GR_FULL_DENSITY);
            }
        }
    }
}

// Empties the part of an upright ellipsoid that is above `floor`.
static void hollow(const gr_grid *grid, double cell_size, gr_vec3 centre, double radius, double height, double floor) {
    const gr_box box = {{centre.x - radius, floor, centre.z - radius},
                        gr_add(centre, (gr_vec3){radius, height, radius})};
    const gr_cell_range range = gr_cells_in(grid, cell_size, box);
    for (uint32_t y = range.low[1]; y < range.high[1]; y++) {
        for (uint32_t z = range.low[2]; z < range.high[2]; z++) {
            for (uint32_t x = range.low[0]; x < range.high[0]; x++) {
                gr_vec3 offset = gr_sub(gr_cell_centre(grid, cell_size, x, y, z), centre);
                offset.y *= radius / height;
                if (gr_length(offset) <= radius)
                    grid->values[y * grid->layer + z * grid->row + x] = 0;
            }
        }
    }
}

// Chambers and passages are drawn a little small, so that cells which no rule touches do not show on their walls.
static grotto_status take_in_graph(const gr_volume_def *def, const gr_grid *grid) {
    const double cell_size = def->spec->grammar.cell_size, shrink = 0.8;
    const gr_region *region = def->region;
    for (const gr_chamber *room = region->chambers; room < region->chambers + region->chamber_count; room++) {
        GR_TRY(gr_check_cancel(def->job->cancel, def->job->error));
        if (!room->piece)
            hollow(grid, cell_size, (gr_vec3){room->position.x, room->floor, room->position.z}, shrink * room->span,
                   shrink * (room->roof - room->floor), room->floor);
    }
    for (const gr_passage *way = region->passages; way < region->passages + region->passage_count; way++) {
        GR_TRY(gr_check_cancel(def->job->cancel, def->job->error));
        for (const gr_station *at = way->stations; at < way->stations + way->station_count; at++)
            hollow(grid, cell_size, at->centre, shrink * at->half_width, shrink * at->half_height,
                   at->centre.y - at->half_height);
    }
    return GROTTO_OK;
}

static grotto_status grow(const gr_volume_def *def, gr_lattice *lattice) {
    const gr_grammar_spec *grammar = &def->spec->grammar;
    const gr_job *job = def->job;
    gr_grid grid;
    gr_grid_fit(&grid, def->box, grammar->cell_size);
    grid.values = GR_ZEROED(def->arena, int8_t, grid.count + 3);
    if (!grid.values)
        return gr_no_memory(job->error);
    take_in_volumes(def, &grid);
    GR_TRY(take_in_graph(def, &grid));
    const gr_cell_range range = gr_cells_in(&grid, grammar->cell_size, range_of(grammar, def->box));
    GR_TRY(gr_rewrite(grammar, gr_hash_text(def->spec->seed, "grammar"), range, &grid, job));
    for (size_t cell = 0; cell < grid.count; cell++)
        grid.values[cell] = grid.values[cell] < GR_FULL_DENSITY / 2 ? 1 : -1;
    if (!gr_grid_to_distances(&grid, grammar->blur, job->scratch))
        return gr_no_memory(job->error);
    return gr_finish_volume(def, grammar->cell_size, &grid, lattice);
}

const gr_volume_method gr_grammar_volume = {"grammar", is_wanted, check, grow, true};
