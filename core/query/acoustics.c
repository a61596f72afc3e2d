// Sums coarse samples of the field over a chamber for its volume and the area of its walls, and takes the reverberation
// time from those by Sabine's formula.
#include "query/acoustics.h"

#include "base/error.h"
#include "base/place.h"
#include "plan/pieces/piece.h"

// The share of sound that rough rock absorbs (a mouth or a doorway takes all that reaches it), the share that damp air
// absorbs in a metre, and Sabine's constant in seconds a metre.
static const double rock_absorption = 0.06, air_absorption = 0.001, sabine = 0.161;
static const double least_cells = 4; // across a chamber's smallest half axis, unless level 0 has fewer

typedef struct survey {
    const gr_region *region;
    const gr_chamber *chamber;
    gr_space_search search;
    double cell;
    gr_box box;
    double air, wall, doorway; // in cubic and square cells
} survey;

// A sample is roughly the distance to the wall in cells, so it also tells how much of its cell is air.
static bool add_brick(survey *sums, gr_vec3 first, const float values[GR_BATCH]) {
    for (int at = 0; at < GR_BATCH; at++) {
        if (values[at] <= -1)
            continue;
        const gr_vec3 offset = {gr_coordinate_in_brick(at, 0), gr_coordinate_in_brick(at, 1),
                                gr_coordinate_in_brick(at, 2)};
        gr_space_search *search = &sums->search;
        // Air is the chamber's as far as a point's `room` is. A sample in rock stands for a wall up to a cell away.
        const double slack = values[at] > 0 ? search->clearances->voxel : sums->cell;
        *search = (gr_space_search){search->clearances, search->scratch, gr_add(first, gr_scale(offset, sums->cell)),
                                    slack, .near = search->near};
        if (!gr_box_contains(sums->box, search->point))
            continue;
        if (!gr_search_spaces(search, sums->region))
            return false;
        if (search->chamber != sums->chamber)
            continue;
        const double air = gr_clamp(0.5 + values[at], 0, 1);
        if (!gr_is_in_doorway(sums->region, search->point, 0)) {
            sums->air += air;
            sums->wall += gr_max(0, 1 - fabs((double)values[at]));
        } else if (!gr_is_in_doorway(sums->region, search->point, sums->cell)) {
            sums->doorway += air; // the first layer of samples past the cut gives its area
        }
    }
    return true;
}

// Takes the bricks that start in the chunk's own span of them, so that no sample is counted twice.
static grotto_status add_chunk(survey *sums, gr_chunk_field *chunk, grotto_chunk_key key, const gr_job *job) {
    gr_chunk_field_leave_out_tiles(chunk);
    const int32_t side = GR_CELLS / GR_BRICK;
    for (int32_t number = 0; number < side * side * side; number++) {
        const int32_t at[3] = {number % side, number / side % side, number / side / side};
        double first[3];
        for (int axis = 0; axis < 3; axis++)
            first[axis] = ((double)gr_key_axis(key, axis) * GR_CELLS + at[axis] * GR_BRICK - GR_HALO) * sums->cell;
        const gr_vec3 low = gr_vec3_of(first), size = gr_scale((gr_vec3){1, 1, 1}, (GR_BRICK - 1) * sums->cell);
        if (!gr_boxes_overlap((gr_box){low, gr_add(low, size)}, sums->box))
            continue;
        float values[GR_BATCH];
        GR_TRY(gr_chunk_field_sample_brick(chunk, at, values));
        if (!add_brick(sums, low, values))
            return gr_no_memory(job->error);
    }
    return GROTTO_OK;
}

static int32_t chunk_of(const survey *sums, double coordinate) {
    return (int32_t)floor((coordinate / sums->cell + GR_HALO) / GR_CELLS);
}

static grotto_status add_chunks(survey *sums, const gr_field *field, int32_t lod, const gr_job *job) {
    const gr_vec3 low = sums->box.min, high = sums->box.max;
    for (int32_t z = chunk_of(sums, low.z); z <= chunk_of(sums, high.z); z++) {
        for (int32_t y = chunk_of(sums, low.y); y <= chunk_of(sums, high.y); y++) {
            for (int32_t x = chunk_of(sums, low.x); x <= chunk_of(sums, high.x); x++) {
                const grotto_chunk_key key = {lod, x, y, z};
                gr_chunk_field *chunk = NULL;
                grotto_status status = gr_chunk_field_open(field, key, (grotto_edits){0}, job, &chunk);
                if (status == GROTTO_OK)
                    status = add_chunk(sums, chunk, key, job);
                gr_chunk_field_close(chunk);
                GR_TRY(status);
            }
        }
    }
    return GROTTO_OK;
}

// A piece counts as an empty box, whose walls absorb as rock does.
static gr_acoustics measure_piece(const gr_piece *piece, gr_mouths mouths) {
    const gr_vec3 size = gr_scale(piece->half, 2);
    const double volume = size.x * size.y * size.z;
    double absorption = rock_absorption * 2 * (size.x * size.y + size.y * size.z + size.z * size.x);
    for (const gr_mouth *door = mouths.items; door < mouths.items + mouths.count; door++)
        absorption += (1 - rock_absorption) * 4 * door->section.half_width * door->section.half_height;
    return (gr_acoustics){volume, sabine * volume / (absorption + air_absorption * volume)};
}

grotto_status gr_measure_chamber(const gr_field *field, const gr_clearances *clearances, const gr_region *region,
                                 const gr_chamber *chamber, gr_mouths mouths, const gr_job *job,
                                 gr_acoustics *measured) {
    if (chamber->piece) {
        *measured = measure_piece(chamber->piece, mouths);
        return GROTTO_OK;
    }
    const double least = gr_min(chamber->span * (1 - chamber->narrowing), chamber->roof - chamber->floor);
    int32_t lod = 0;
    while (lod < GROTTO_MAX_LOD && least_cells * gr_cell_size(clearances->voxel, lod + 1) <= least)
        lod++;
    const double cell = gr_cell_size(clearances->voxel, lod);
    survey sums = {region,
                   chamber,
                   {clearances, .scratch = job->scratch},
                   cell,
                   .box = gr_box_grow(gr_chamber_box(chamber), cell)};
    sums.box.min.y -= GR_BASIN_DEPTH;
    const gr_arena_mark mark = gr_arena_save(job->scratch);
    GR_TRY(gr_check_cancel(job->cancel, job->error));
    GR_TRY(add_chunks(&sums, field, lod, job));
    gr_arena_rewind(job->scratch, mark);

    const double volume = sums.air * cell * cell * cell, ellipse = 3.14159;
    double absorption = (rock_absorption * sums.wall + sums.doorway) * cell * cell + air_absorption * volume;
    for (uint32_t at = 0; at < mouths.count; at++)
        absorption += ellipse * mouths.items[at].section.half_width * mouths.items[at].section.half_height;
    *measured = (gr_acoustics){volume, volume > 0 ? sabine * volume / absorption : 0};
    return GROTTO_OK;
}
