#include "field/ores/prospector.h"

#include "base/error.h"
#include "field/packing.h"

static grotto_status sample(gr_prospector *prospector, gr_prospected_chunk *chunk) {
    const gr_job *job = prospector->job;
    GR_TRY(gr_check_cancel(job->cancel, job->error));
    gr_chunk_field *field = NULL;
    gr_volume volume;
    grotto_status status = gr_chunk_field_open(prospector->field, chunk->key, (grotto_edits){0}, job, &field);
    if (status == GROTTO_OK)
        status = gr_chunk_field_sample(field, &chunk->content, &volume);
    gr_chunk_field_close(field);
    if (status != GROTTO_OK || chunk->content != GROTTO_GEOMETRY)
        return status;
    if (!chunk->samples)
        chunk->samples = GR_ALLOC(&prospector->arena, int8_t, GR_PACKED_BYTES);
    if (!chunk->samples)
        return gr_no_memory(job->error);
    gr_pack_samples(volume.samples, chunk->samples);
    return GROTTO_OK;
}

static bool has_key(const gr_prospected_chunk *chunk, grotto_chunk_key key) {
    return chunk->key.x == key.x && chunk->key.y == key.y && chunk->key.z == key.z && chunk->key.lod == key.lod;
}

static const gr_prospected_chunk *chunk_at(gr_prospector *prospector, grotto_chunk_key key) {
    gr_prospected_chunk *chunk =
        &prospector->chunks[key.z & (GR_PROSPECTED_SIDE - 1)][key.y & (GR_PROSPECTED_LAYERS - 1)]
                           [key.x & (GR_PROSPECTED_SIDE - 1)];
    if (chunk->sampled && has_key(chunk, key))
        return chunk;
    chunk->sampled = true;
    chunk->key = key;
    const gr_arena_mark mark = gr_arena_save(prospector->job->scratch);
    if (prospector->status == GROTTO_OK)
        prospector->status = sample(prospector, chunk);
    gr_arena_rewind(prospector->job->scratch, mark);
    if (prospector->status != GROTTO_OK)
        chunk->content = GROTTO_ALL_ROCK;
    return chunk;
}

static double along_row(const int8_t *samples, double share) {
    return gr_lerp(samples[0], samples[1], share);
}

double gr_prospect(gr_prospector *prospector, gr_vec3 point) {
    const gr_vec3 cells = gr_scale(point, 1 / gr_prospected_cell(prospector));
    int32_t key[3], within[3];
    double share[3];
    for (int axis = 0; axis < 3; axis++) {
        const double along = gr_axis(cells, axis);
        const int64_t first = (int64_t)along - ((double)(int64_t)along > along);
        share[axis] = along - (double)first;
        within[axis] = (int32_t)(first & (GR_CELLS - 1));
        key[axis] = (int32_t)((first - within[axis]) / GR_CELLS);
    }
    const gr_prospected_chunk *chunk =
        chunk_at(prospector, (grotto_chunk_key){.lod = prospector->lod, .x = key[0], .y = key[1], .z = key[2]});
    if (chunk->content != GROTTO_GEOMETRY)
        return chunk->content == GROTTO_ALL_AIR ? GR_BAND : -GR_BAND;
    const int8_t *near = chunk->samples + gr_sample_index(within[0], within[1], within[2]),
                 *far = near + (ptrdiff_t)GR_SIDE * GR_SIDE;
    return gr_lerp(gr_lerp(along_row(near, share[0]), along_row(near + GR_SIDE, share[0]), share[1]),
                   gr_lerp(along_row(far, share[0]), along_row(far + GR_SIDE, share[0]), share[1]), share[2]) *
           (1.0 / GR_PACKED_STEPS);
}

static gr_vec3 moved(gr_vec3 point, int axis, double by) {
    return gr_add(point, (gr_vec3){axis == 0 ? by : 0, axis == 1 ? by : 0, axis == 2 ? by : 0});
}

gr_vec3 gr_prospect_normal(gr_prospector *prospector, gr_vec3 point) {
    const double cell = gr_prospected_cell(prospector);
    double slope[3];
    for (int axis = 0; axis < 3; axis++) {
        const double ahead = gr_prospect(prospector, moved(point, axis, cell));
        slope[axis] = ahead - gr_prospect(prospector, moved(point, axis, -cell));
    }
    return gr_normalize(gr_vec3_of(slope));
}

bool gr_prospect_wall(gr_prospector *prospector, gr_vec3 from, gr_vec3 direction, double length, gr_vec3 *wall) {
    const double step = gr_prospected_cell(prospector) / 2;
    double before = gr_prospect(prospector, from);
    for (int64_t steps = 0; (double)steps * step < length; steps++) {
        const double after = gr_prospect(prospector, gr_add(from, gr_scale(direction, (double)(steps + 1) * step)));
        if ((after > 0) != (before > 0)) {
            *wall = gr_add(from, gr_scale(direction, ((double)steps + before / (before - after)) * step));
            return true;
        }
        before = after;
    }
    return false;
}

gr_vec3 gr_prospect_vertex(gr_prospector *prospector, gr_vec3 wall) {
    const double cell = gr_prospected_cell(prospector);
    const gr_vec3 sample = gr_snapped(wall, cell);
    const double own = gr_prospect(prospector, sample);
    for (int edge = 0; edge < 6; edge++) {
        const double way = edge % 2 ? cell : -cell, other = gr_prospect(prospector, moved(sample, edge / 2, way));
        if ((other > 0) != (own > 0))
            return moved(sample, edge / 2, way * own / (own - other));
    }
    return wall;
}
