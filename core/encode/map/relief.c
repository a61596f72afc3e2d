#include "encode/map/relief.h"

#include "base/error.h"

#include <string.h>

enum {
    BORDER = 4,        // samples round the box: one that stays unset, and room for the floor to spread
    SKETCH_SIDE = 900, // cells along the longest axis of a sketch
};

static const double WIDEST_LEDGE = 1.5; // metres; anything wider may be a passage

static bool open_raster(gr_arena *arena, gr_box box, double cell, int across, int down, gr_raster *raster) {
    *raster = (gr_raster){.axes = {across, down}, .cell = cell};
    for (int i = 0; i < 2; i++) {
        raster->first[i] = (int64_t)floor(gr_axis(box.min, raster->axes[i]) / cell) - BORDER;
        raster->size[i] =
            (int)((int64_t)ceil(gr_axis(box.max, raster->axes[i]) / cell) + BORDER + 1 - raster->first[i]);
    }
    const size_t count = gr_raster_count(raster);
    raster->values = GR_ALLOC(arena, float, count);
    for (size_t i = 0; raster->values && i < count; i++)
        raster->values[i] = -INFINITY;
    return raster->values != NULL;
}

// The elevation looks north, so that it lines up under the plan, unless the cave would then be seen end on.
static grotto_status open_relief(gr_box box, double cell, const gr_job *job, gr_relief *relief) {
    const int across = box.max.z - box.min.z > 2 * (box.max.x - box.min.x) ? 2 : 0;
    relief->box = box;
    if (open_raster(job->scratch, box, cell, 0, 2, &relief->plan) &&
        open_raster(job->scratch, box, cell, 0, 2, &relief->floor) &&
        open_raster(job->scratch, box, cell, across, 1, &relief->elevation))
        return GROTTO_OK;
    return gr_no_memory(job->error);
}

static void raise_to(float *value, float other) {
    *value = other > *value ? other : *value;
}

static float *sample_at(const gr_raster *raster, const int64_t index[3]) {
    return gr_raster_at(raster, (int)(index[raster->axes[0]] - raster->first[0]),
                        (int)(index[raster->axes[1]] - raster->first[1]));
}

// Gives a sample's new value from the nine that have it in their middle.
typedef float filter(const float around[9]);

// A gap takes the mean of the floors beside it, so that the colours run on under the walls' outline.
static float spread(const float around[9]) {
    float sum = 0, known = 0;
    for (int i = 0; i < 9 && isinf(around[4]); i++)
        if (!isinf(around[i])) {
            sum += around[i];
            known++;
        }
    return known > 0 ? sum / known : around[4];
}

static float lowest(const float around[9]) {
    float value = around[4];
    for (int i = 0; i < 9; i++)
        value = !isinf(around[i]) && around[i] < value ? around[i] : value;
    return value;
}

static float highest(const float around[9]) {
    float value = around[4];
    for (int i = 0; i < 9 && !isinf(value); i++)
        raise_to(&value, around[i]);
    return value;
}

// Extends the floors by two samples. Then a morphological opening (a minimum filter, then a maximum) removes ledges
// under three samples wide, which would speckle the plan.
static grotto_status tidy_floor(const gr_raster *floors, const gr_job *job) {
    static filter *const passes[] = {spread, spread, lowest, highest};
    const size_t pass_count = 3 * floors->cell <= WIDEST_LEDGE ? 4 : 2;
    gr_raster before = *floors;
    before.values = GR_ALLOC(job->scratch, float, gr_raster_count(floors));
    if (!before.values)
        return gr_no_memory(job->error);
    for (size_t pass = 0; pass < pass_count; pass++) {
        memcpy(before.values, floors->values, gr_raster_count(floors) * sizeof(float));
        for (int row = 1; row + 1 < floors->size[1]; row++)
            for (int column = 1; column + 1 < floors->size[0]; column++) {
                float around[3][3];
                for (int i = 0; i < 3; i++)
                    memcpy(around[i], gr_raster_at(&before, column - 1, row - 1 + i), sizeof around[i]);
                *gr_raster_at(floors, column, row) = passes[pass]((const float *)around);
            }
    }
    return GROTTO_OK;
}

// A row of samples along X, from `index` on. A raster that looks along X has one place for them all.
static void raise_row(const gr_raster *raster, const int64_t index[3], const float *restrict row, int count) {
    float *restrict values = sample_at(raster, index);
    if (raster->axes[0] == 0)
        for (int x = 0; x < count; x++)
            raise_to(&values[x], row[x]);
    else
        for (int x = 0; x < count; x++)
            raise_to(values, row[x]);
}

static void trace_volume(const gr_relief *relief, grotto_chunk_key key, const gr_volume *volume) {
    const double cell = relief->plan.cell;
    const int64_t origin[3] = {(int64_t)key.x * GR_CELLS, (int64_t)key.y * GR_CELLS, (int64_t)key.z * GR_CELLS};
    int low[3], high[3]; // the samples that are in both the chunk and the box
    for (int axis = 0; axis < 3; axis++) {
        low[axis] = (int)gr_max(floor(gr_axis(relief->box.min, axis) / cell) - (double)origin[axis], 0);
        high[axis] = (int)gr_min(ceil(gr_axis(relief->box.max, axis) / cell) - (double)origin[axis], GR_CELLS);
    }
    if (low[0] > high[0])
        return;
    const int count = high[0] + 1 - low[0];
    for (int z = low[2]; z <= high[2]; z++)
        for (int y = low[1]; y <= high[1]; y++) {
            const float *row = volume->samples + gr_sample_index(low[0], y, z);
            const int64_t index[3] = {origin[0] + low[0], origin[1] + y, origin[2] + z};
            raise_row(&relief->plan, index, row, count);
            raise_row(&relief->elevation, index, row, count);
            // A floor needs two samples of air above it, which leaves out the notches in a wall.
            const uint64_t *air = volume->air + gr_row_index(y, z);
            const uint64_t floors = (~air[-1] & air[0] & air[1]) >> (low[0] + GR_HALO) & ((UINT64_C(1) << count) - 1);
            for (uint64_t left = floors; left; left &= left - 1) {
                const int x = __builtin_ctzll(left);
                const float here = row[x], below = volume->samples[gr_sample_index(low[0] + x, y - 1, z)];
                raise_to(sample_at(&relief->floor, index) + x,
                         (float)(((double)index[1] - here / (here - below)) * cell - relief->box.min.y));
            }
        }
}

static grotto_status trace_chunk(const gr_field *field, grotto_chunk_key key, const gr_job *job,
                                 const gr_relief *relief) {
    GR_TRY(gr_check_cancel(job->cancel, job->error));
    const gr_arena_mark mark = gr_arena_save(job->scratch);
    gr_chunk_field *chunk = NULL;
    GR_TRY(gr_chunk_field_open(field, key, (grotto_edits){0}, job, &chunk));
    grotto_content content = GROTTO_ALL_ROCK;
    gr_volume volume;
    const grotto_status status = gr_chunk_field_sample(chunk, &content, &volume);
    if (status == GROTTO_OK && content == GROTTO_GEOMETRY)
        trace_volume(relief, key, &volume);
    gr_chunk_field_close(chunk);
    gr_arena_rewind(job->scratch, mark);
    return status;
}

grotto_status gr_relief_trace(const gr_field *field, double cell, grotto_chunk_list chunks, gr_box box,
                              const gr_job *job, gr_relief *relief) {
    GR_TRY(open_relief(box, cell, job, relief));
    for (size_t i = 0; i < chunks.count; i++)
        GR_TRY(trace_chunk(field, chunks.keys[i], job, relief));
    return tidy_floor(&relief->floor, job);
}

// Draws the ellipse that fills the box's projection, but at least two samples wide so that it shows. `floors` may be
// NULL.
static void stamp(const gr_raster *air, const gr_raster *floors, gr_box box, float floor_height) {
    double centre[2], radius[2];
    int low[2], high[2];
    for (int i = 0; i < 2; i++) {
        const double min = gr_axis(box.min, air->axes[i]) / air->cell, max = gr_axis(box.max, air->axes[i]) / air->cell;
        centre[i] = (min + max) / 2 - (double)air->first[i];
        radius[i] = gr_max((max - min) / 2, 1.1);
        low[i] = (int)gr_clamp(centre[i] - radius[i] - 1, BORDER - 2, air->size[i]);
        high[i] = (int)gr_clamp(centre[i] + radius[i] + 2, -1, air->size[i] - BORDER + 1);
    }
    for (int row = low[1]; row <= high[1]; row++)
        for (int column = low[0]; column <= high[0]; column++) {
            const double u = (column - centre[0]) / radius[0], v = (row - centre[1]) / radius[1];
            const double inside = (1 - sqrt(u * u + v * v)) * gr_min(radius[0], radius[1]);
            raise_to(gr_raster_at(air, column, row), (float)inside);
            if (floors && inside > 0)
                raise_to(gr_raster_at(floors, column, row), floor_height);
        }
}

static void sketch_box(const gr_relief *relief, gr_box box) {
    if (!gr_boxes_overlap(box, relief->box))
        return;
    stamp(&relief->plan, &relief->floor, box, (float)(box.min.y - relief->box.min.y));
    stamp(&relief->elevation, NULL, box, 0);
}

static void sketch_passage(const gr_relief *relief, const gr_graph_passage *passage) {
    for (size_t i = 1; i < passage->point_count; i++) {
        const gr_box a = gr_graph_point_box(&passage->points[i - 1]), b = gr_graph_point_box(&passage->points[i]);
        const double spacing = gr_max(relief->plan.cell, passage->points[i].width / 2) / 2;
        const int steps = 1 + (int)(gr_distance(a.min, b.min) / spacing);
        for (int step = i > 1; step <= steps; step++) {
            const double share = (double)step / steps;
            sketch_box(relief, (gr_box){gr_mix(a.min, b.min, share), gr_mix(a.max, b.max, share)});
        }
    }
}

grotto_status gr_relief_sketch(const gr_graph *graph, gr_box box, const gr_job *job, gr_relief *relief) {
    const gr_vec3 size = gr_sub(box.max, box.min);
    GR_TRY(open_relief(box, gr_max(gr_max(size.x, size.y), gr_max(size.z, 100)) / SKETCH_SIDE, job, relief));
    for (size_t i = 0; i < graph->node_count; i++)
        sketch_box(relief, gr_graph_node_box(&graph->nodes[i]));
    for (size_t i = 0; i < graph->passage_count; i++) {
        GR_TRY(gr_check_cancel(job->cancel, job->error));
        sketch_passage(relief, &graph->passages[i]);
    }
    return tidy_floor(&relief->floor, job);
}

static void take_in_air(const gr_raster *air, double min[3], double max[3]) {
    for (int row = 0; row < air->size[1]; row++)
        for (int column = 0; column < air->size[0]; column++)
            for (int i = 0; i < 2 && *gr_raster_at(air, column, row) > 0; i++) {
                const double place = gr_raster_place(air, i, i ? row : column);
                min[air->axes[i]] = gr_min(min[air->axes[i]], place - air->cell / 2);
                max[air->axes[i]] = gr_max(max[air->axes[i]], place + air->cell / 2);
            }
}

gr_box gr_relief_extent(const gr_relief *relief, double *highest_floor) {
    double min[3] = {INFINITY, INFINITY, INFINITY}, max[3] = {-INFINITY, -INFINITY, -INFINITY};
    take_in_air(&relief->plan, min, max);
    take_in_air(&relief->elevation, min, max);
    *highest_floor = min[1];
    for (size_t i = 0; i < gr_raster_count(&relief->floor); i++)
        *highest_floor = gr_max(*highest_floor, relief->floor.values[i] + relief->box.min.y);
    return (gr_box){gr_vec3_of(min), gr_vec3_of(max)};
}
