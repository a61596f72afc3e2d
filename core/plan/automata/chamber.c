// Shapes a chamber with a cellular automaton. The starting cells are a dome of air in which rock gets likelier towards
// the rim, so the rule carves bays and buttresses there. The result is cleared of islands and becomes a lattice.
#include "plan/automata/automata.h"

#include "base/crew.h"
#include "base/error.h"
#include "base/trig.h"
#include "plan/automata/grid.h"
#include "plan/forms/landform.h"
#include "plan/noise.h"
#include "spec/forms.h"

#include <string.h>

enum {
    MOST_PILLARS = 4,
    LOBES = 16
};

static const double open_share = 0.55; // of the radius: cells nearer the middle are always air
static const double usual_fill = 0.45;

// The seeded variations of one chamber's starting dome.
typedef struct dome_shape {
    double lobes[LOBES]; // the share of the full radius that the dome has in each direction
    double squareness;   // 0 for a round vault, 1 for the flat roof of a fallen bed
    gr_vec3 tilt;        // the roof's change in height, as a share, for each span along X and Z
    gr_vec3 pillars[MOST_PILLARS];
    int pillar_count;
} dome_shape;

static dome_shape dome_shape_of(const gr_chamber *chamber) {
    const uint64_t key = gr_hash_text(chamber->key, "character");
    dome_shape made = {.squareness = gr_random(key, 2)};
    made.tilt.x = gr_random_between(key, 3, -0.3, 0.3);
    made.tilt.z = gr_random_between(key, 4, -0.3, 0.3);
    for (int lobe = 0; lobe < LOBES; lobe++) {
        const double off_axis = lobe * 360.0 / LOBES - chamber->bearing;
        const double along = gr_cos(off_axis), across = gr_sin(off_axis) / (1 - chamber->narrowing);
        made.lobes[lobe] =
            gr_random_between(key, 10 + (uint64_t)lobe, 0.78, 1.05) / sqrt(along * along + across * across);
    }
    made.pillar_count = (int)gr_clamp((chamber->span - 7) / 3 * gr_random_between(key, 5, 0, 1.5), 0, MOST_PILLARS);
    made.pillar_count = chamber->form > GR_FORM_HALL ? 0 : made.pillar_count; // a landform has its own
    for (int pillar = 0; pillar < made.pillar_count; pillar++) {
        const uint64_t own = gr_hash(key, 100 + (uint64_t)pillar);
        const double bearing = gr_random_between(own, 0, 0, 360);
        const double out = chamber->span * gr_random_between(own, 1, 0.42, 0.62);
        made.pillars[pillar] =
            (gr_vec3){out * gr_cos(bearing), gr_random_between(own, 2, 1.5, 2.3), out * gr_sin(bearing)};
    }
    return made;
}

// Where a vertical column of cells lies in the dome.
typedef struct column {
    double out_squared; // (distance from the axis / the dome's radius in that direction) squared
    double per_height;  // one over the roof's height there
    double from_pillar; // distance to the nearest pillar's axis, in that pillar's radii
} column;

static column column_at(const gr_chamber *chamber, const dome_shape *shape, gr_vec3 offset) {
    // The "diamond angle", in quarter turns. It increases with the true angle, which is all that choosing a lobe needs,
    // and takes no arctangent.
    const double lean = offset.z / (fabs(offset.x) + fabs(offset.z) + 1e-9);
    const double around = (offset.x < 0 ? 2 - lean : 4 + lean) * (LOBES / 4.0);
    const int lobe = (int)around;
    const double radius =
        chamber->span * gr_lerp(shape->lobes[lobe % LOBES], shape->lobes[(lobe + 1) % LOBES], around - lobe);
    const double lowered = gr_clamp(0.92 + gr_dot(offset, shape->tilt) / chamber->span, 0.55, 1);
    column found = {gr_dot(offset, offset) / (radius * radius), 1 / ((chamber->roof - chamber->floor) * lowered), 9};
    for (int pillar = 0; pillar < shape->pillar_count; pillar++) {
        const gr_vec3 where = shape->pillars[pillar]; // its Y is its radius
        found.from_pillar = gr_min(found.from_pillar, gr_flat_distance(offset, where) / where.y);
    }
    return found;
}

// The chance that a cell starts as rock. `share` is 0 at the middle of the floor and 1 on the dome.
static double rock_chance(double share, double fill) {
    const double rising = 0.16 + 0.23 * share + 1.2 * gr_max(0, share - 1.08);
    return gr_clamp(rising + fill - usual_fill, 0, 1);
}

static gr_box grid_box(const gr_spec *spec, const gr_chamber *chamber) {
    return gr_box_grow(gr_chamber_box(chamber), spec->automata.cell_size);
}

double gr_chamber_cell_count(const gr_spec *spec, const gr_chamber *chamber) {
    gr_grid grid;
    return gr_grid_fit(&grid, grid_box(spec, chamber), spec->automata.cell_size);
}

static bool seed_dome(const void *context, const gr_chamber *chamber, const gr_grid *grid, gr_cells *cells,
                      gr_arena *scratch) {
    const gr_spec *spec = context;
    const double cell = spec->automata.cell_size;
    const dome_shape shape = dome_shape_of(chamber);
    column *columns = GR_ALLOC(scratch, column, grid->row);
    if (!columns)
        return false;
    for (uint32_t z = 1; z + 1 < grid->size[2]; z++) {
        for (uint32_t x = 1; x + 1 < grid->size[0]; x++) {
            const gr_vec3 place = {(double)(grid->first[0] + x) * cell, 0, (double)(grid->first[2] + z) * cell};
            columns[x] = column_at(chamber, &shape, gr_flat(gr_sub(place, chamber->position)));
        }
        for (uint32_t y = 1; y + 1 < grid->size[1]; y++) {
            const uint64_t row = gr_start_row_key(spec->seed, grid->first[1] + y, grid->first[2] + z);
            const double height = gr_max(0, (double)(grid->first[1] + y) * cell - chamber->floor);
            for (uint32_t x = 1; x + 1 < grid->size[0]; x++) {
                const column *here = &columns[x];
                const double up = height * here->per_height, waist = 2 * up - 1;
                const double share =
                    sqrt(here->out_squared + up * up - shape.squareness * 0.8 * gr_min(here->out_squared, up * up));
                if (share > GR_CHAMBER_SPREAD || here->from_pillar < 1 + 0.7 * waist * waist)
                    continue;
                const bool rock = share > open_share &&
                                  gr_starts_as_rock(row, grid->first[0] + x, rock_chance(share, spec->automata.fill));
                gr_cell_set(cells, x, y, z, rock, share <= open_share);
            }
        }
    }
    return true;
}

static uint32_t cell_along(const gr_grid *grid, int axis, double coordinate, double cell_size) {
    return (uint32_t)((int64_t)floor(coordinate / cell_size + 0.5) - grid->first[axis]);
}

// Copies the floor's layer to all below it. The field cuts the flat floor later, so the walls must run straight down
// through it, and no two bodies of air may be joined only by cells under it.
static void extend_downwards(gr_grid *grid, uint32_t floor_layer) {
    for (uint32_t y = 0; y < floor_layer; y++)
        memcpy(grid->values + y * grid->layer, grid->values + floor_layer * grid->layer, grid->layer);
}

// Removes the air pockets and floating rock that the rule left, as the spec asks. Doing so in the lattice removes them
// from every level of detail; the field deals with the smaller islands that wall detail makes. The bottom layer is made
// rock for the search, so that a pillar which stands on the floor does not count as floating.
static bool remove_islands(const gr_spec *spec, gr_grid *grid, const gr_cells *cells, uint32_t floor_layer,
                           size_t middle, gr_arena *scratch) {
    if (spec->pockets == GR_POCKETS_CONNECT && !gr_grid_connect(grid, cells, scratch))
        return false;
    extend_downwards(grid, floor_layer);
    if (spec->pockets != GR_POCKETS_KEEP && !gr_grid_limit_islands(grid, 1, 0, middle, scratch))
        return false;
    if (spec->floaters == GR_FLOATERS_KEEP)
        return true;
    for (size_t cell = 0; cell < grid->count; cell++)
        grid->values[cell] = grid->values[cell] > 0 ? 1 : -1;
    memset(grid->values, -1, grid->layer);
    if (!gr_grid_limit_islands(grid, -1, 0, 0, scratch))
        return false;
    for (size_t cell = 0; cell < grid->count; cell++)
        grid->values[cell] = grid->values[cell] < 0 ? -1 : 1;
    extend_downwards(grid, floor_layer);
    return true;
}

static grotto_status grow(const gr_spec *spec, gr_seeding seeding, const gr_chamber *chamber, gr_grid *grid,
                          gr_arena *arena, const gr_job *job) {
    const double cell = spec->automata.cell_size;
    const uint32_t floor_layer = cell_along(grid, 1, chamber->floor + cell / 2, cell);
    const size_t middle = floor_layer * grid->layer + cell_along(grid, 2, chamber->position.z, cell) * grid->row +
                          cell_along(grid, 0, chamber->position.x, cell);
    gr_cells cells;
    if (!gr_cells_create(&cells, grid->size, job->scratch) ||
        !seeding.seed(seeding.context, chamber, grid, &cells, job->scratch))
        return gr_no_memory(job->error);
    GR_TRY(gr_grid_grow(grid, &cells, &spec->automata, floor_layer, arena, job));

    const gr_clearances clearances = gr_clearances_of(spec);
    const int sure = (int)gr_min(gr_lattice_connected_depth(&clearances, cell) / cell * GR_LATTICE_STEPS, INT8_MAX);
    if (!remove_islands(spec, grid, &cells, floor_layer, middle, job->scratch) ||
        !gr_grid_to_distances(grid, spec->automata.blur, job->scratch))
        return gr_no_memory(job->error);
    extend_downwards(grid, floor_layer);
    if (!gr_grid_limit_islands(grid, 1, sure, middle, job->scratch) ||
        !gr_grid_limit_islands(grid, -1, sure, 0, job->scratch))
        return gr_no_memory(job->error);
    return GROTTO_OK;
}

grotto_status gr_grow_seeded_chamber(const gr_spec *spec, gr_seeding seeding, gr_chamber *chamber, gr_arena *arena,
                                     const gr_job *job) {
    gr_grid grid;
    const gr_box box = grid_box(spec, chamber);
    gr_grid_fit(&grid, box, spec->automata.cell_size);
    const gr_arena_mark mark = gr_arena_save(job->scratch);
    GR_TRY(grow(spec, seeding, chamber, &grid, arena, job));
    gr_arena_rewind(job->scratch, mark);
    const gr_lattice grown = gr_grid_lattice(&grid, spec->automata.cell_size, box);
    chamber->lattice = gr_arena_copy(arena, &grown, 1, sizeof grown);
    return chamber->lattice ? GROTTO_OK : gr_no_memory(job->error);
}

const gr_lattice gr_lattice_to_come = {0};

typedef struct nursery {
    const gr_spec *spec;
    gr_chamber *chambers;
} nursery;

static grotto_status grow_dome(void *work, uint32_t index, gr_arena *arena, const gr_job *job) {
    const nursery *all = work;
    gr_chamber *chamber = &all->chambers[index];
    chamber = chamber->landform ? &chamber->landform->vault : chamber;
    return chamber->lattice == &gr_lattice_to_come
               ? gr_grow_seeded_chamber(all->spec, (gr_seeding){seed_dome, all->spec}, chamber, arena, job)
               : GROTTO_OK;
}

grotto_status gr_grow_chambers(const gr_spec *spec, gr_region *region, gr_arena *arena, const gr_job *job) {
    nursery all = {spec, (gr_chamber *)region->chambers}; // nothing shares the region yet
    return gr_for_each(job, region->chamber_count, grow_dome, &all, arena);
}
