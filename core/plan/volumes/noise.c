// Caves from thresholded noise, after Cui, Chow and Zhang (2011). A cell's value depends on its place alone, so the
// tiles of an endless cave agree.
#include "plan/noise.h"
#include "base/error.h"
#include "plan/volumes/fractal.h"
#include "plan/volumes/volumes.h"

#include <stdlib.h>
#include <string.h>

enum {
    RANKED = 4096 // noise samples from which the threshold's quantile is estimated
};

static const double most_work = 6.4e7, most_work_in_a_region = 8e6; // cells times octaves

static bool is_wanted(const gr_spec *spec) {
    return spec->noise.enabled;
}

// A gradient needs a cell on either side, and a lookup the cell beyond.
static double fit(const gr_spec *spec, gr_box box, gr_grid *grid) {
    return gr_grid_fit(grid, gr_box_grow(box, spec->endless ? 2 * spec->noise.cell_size : 0), spec->noise.cell_size);
}

static grotto_status check(const gr_spec *spec, gr_box box, grotto_error *error) {
    const gr_noise_spec *noise = &spec->noise;
    const double limit = spec->endless ? most_work_in_a_region : most_work;
    const double blend =
        noise->blend.enabled ? gr_fractal_cost(&noise->blend.with) + gr_fractal_cost(&noise->blend.by) : 0;
    if (fit(spec, box, &(gr_grid){0}) * (gr_fractal_cost(&noise->fractal) + blend) <= limit)
        return GROTTO_OK;
    return gr_fail_at(error, GROTTO_OVER_LIMIT, "/noise/cell_size",
                      "The noise passes the limit of %.0f cells times octaves in %s, where a cellular octave counts as "
                      "three. Use larger cells, fewer octaves or smaller bounds.",
                      limit, spec->endless ? "one region of an endless cave" : "a cave");
}

static double value_at(const gr_noise_spec *noise, uint64_t key, gr_vec3 point) {
    const double first = gr_fractal_noise(&noise->fractal, key, point);
    if (!noise->blend.enabled)
        return first;
    const double share = gr_ease(0.5 + 2 * gr_fractal_noise(&noise->blend.by, gr_hash(key, 2), point));
    return gr_lerp(first, gr_fractal_noise(&noise->blend.with, gr_hash(key, 1), point), share);
}

static int compare_values(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

// The noise's quantile at `threshold`: the value that this share of all space lies below.
static double find_level(const gr_noise_spec *noise, uint64_t key, double *values) {
    if (noise->threshold == 0 || noise->threshold == 1)
        return noise->threshold == 0 ? -1e6 : 1e6;
    for (uint64_t at = 0; at < RANKED; at++) {
        const gr_vec3 place = {gr_random(~key, 3 * at), gr_random(~key, 3 * at + 1), gr_random(~key, 3 * at + 2)};
        values[at] = value_at(noise, key, gr_scale(place, 1e6));
    }
    qsort(values, RANKED, sizeof *values, compare_values);
    return values[(size_t)(noise->threshold * RANKED)] + 0.0;
}

// How far inside the bounds a point is. Air is kept off them, because they would cut its walls flat.
static double room_at(gr_box bounds, gr_vec3 point) {
    const gr_vec3 low = gr_sub(point, bounds.min), high = gr_sub(bounds.max, point);
    return gr_min(gr_min(gr_min(low.x, high.x), gr_min(low.y, high.y)), gr_min(low.z, high.z));
}

// The value over its gradient is the distance to the wall, in cells.
static double distance_at(const gr_grid *grid, const float *values, size_t cell) {
    const gr_vec3 slope = {values[cell + 1] - values[cell - 1], values[cell + grid->layer] - values[cell - grid->layer],
                           values[cell + grid->row] - values[cell - grid->row]};
    return values[cell] / gr_max(gr_length(slope) / 2, 1e-6);
}

static void measure(const gr_spec *spec, const float *values, gr_grid *grid) {
    const double cell_size = spec->noise.cell_size, range = GR_LATTICE_RANGE - 0.5,
                 relief = gr_clearances_of(spec).relief;
    memset(grid->values, -GR_LATTICE_STEPS, grid->count);
    for (uint32_t y = 1; y + 1 < grid->size[1]; y++) {
        for (uint32_t z = 1; z + 1 < grid->size[2]; z++) {
            for (uint32_t x = 1; x + 1 < grid->size[0]; x++) {
                const size_t cell = y * grid->layer + z * grid->row + x;
                const double room = (room_at(spec->bounds, gr_cell_centre(grid, cell_size, x, y, z)) - relief);
                const double distance = gr_min(distance_at(grid, values, cell), room / cell_size);
                grid->values[cell] = (int8_t)floor(gr_clamp(distance, -range, range) * GR_LATTICE_STEPS + 0.5);
            }
        }
    }
}

static grotto_status grow(const gr_volume_def *def, gr_lattice *lattice) {
    const gr_noise_spec *noise = &def->spec->noise;
    const gr_job *job = def->job;
    const uint64_t key = gr_hash_text(def->spec->seed, "noise");
    gr_grid grid;
    fit(def->spec, def->box, &grid);
    double *ranked = GR_ALLOC(job->scratch, double, RANKED);
    float *values = GR_ALLOC(job->scratch, float, grid.count), *next = values;
    grid.values = GR_ZEROED(def->arena, int8_t, grid.count + 3);
    if (!ranked || !values || !grid.values)
        return gr_no_memory(job->error);
    const double level = find_level(noise, key, ranked);
    for (uint32_t y = 0; y < grid.size[1]; y++) {
        GR_TRY(gr_check_cancel(job->cancel, job->error));
        for (uint32_t z = 0; z < grid.size[2]; z++)
            for (uint32_t x = 0; x < grid.size[0]; x++)
                *next++ = (float)(value_at(noise, key, gr_cell_centre(&grid, noise->cell_size, x, y, z)) - level);
    }
    measure(def->spec, values, &grid);
    return gr_finish_volume(def, noise->cell_size, &grid, lattice);
}

const gr_volume_method gr_noise_volume = {"noise", is_wanted, check, grow, false};
