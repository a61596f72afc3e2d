#include "query/query.h"

#include "base/error.h"
#include "field/batch.h"
#include "query/cells.h"
#include "query/kernels/kernels.h"

void gr_query_open(const gr_field *field, const gr_spec *spec, grotto_chunk_key key, gr_volume volume,
                   const gr_job *job, gr_query *query) {
    const double cell = gr_cell_size(spec->voxel_size, key.lod);
    *query = (gr_query){
        .field = field,
        .job = job,
        .key = key,
        .volume = volume,
        .cell = cell,
        .per_cell = 1 / cell,
        .smoothness = (float)spec->smoothness,
        .box = gr_chunks_box(spec->voxel_size, key, key),
        .walled_blocks = gr_walled_blocks(volume),
    };
}

void gr_query_turn_layers(gr_query *query, int axis, uint64_t layers) {
    gr_turned_air *turned = &query->turned[axis - 1];
    gr_transpose_bits_fn *const transpose = GR_PICK_WIDEST(query->job->isa, gr_transpose_bits);
    for (uint64_t left = layers & ~turned->known; left; left &= left - 1) {
        const size_t layer = (size_t)__builtin_ctzll(left);
        transpose(query->volume.air + layer * (axis == 1 ? GR_SIDE : 1), axis == 1 ? 1 : GR_SIDE,
                  turned->lines + layer * GR_SIDE);
    }
    turned->known |= layers;
}

grotto_status gr_query_close(gr_query *query) {
    for (uint32_t at = 0; at < query->neighbours.count; at++)
        gr_chunk_field_close(query->neighbours.items[at].field);
    return query->status;
}

static grotto_status find_neighbour(gr_query *query, grotto_chunk_key key, gr_query_neighbour **found) {
    uint32_t at = 0;
    while (at < query->neighbours.count && memcmp(&query->neighbours.items[at].key, &key, sizeof key) != 0)
        at++;
    if (at == query->neighbours.count) {
        gr_query_neighbour added = {.key = key, .bricks = GR_ZEROED(query->job->scratch, float *, GR_WINDOW_BRICKS)};
        GR_TRY(gr_chunk_field_open(query->field, key, (grotto_edits){0}, query->job, &added.field));
        if (!added.bricks || !GR_PUSH(query->job->scratch, &query->neighbours, added))
            return gr_no_memory(query->job->error);
    }
    *found = &query->neighbours.items[at];
    return GROTTO_OK;
}

static grotto_status sample_outside(gr_query *query, const int32_t at[3], float *value) {
    int32_t chunks[3], brick[3];
    size_t brick_index = 0, sample_index = 0;
    for (int axis = 2; axis >= 0; axis--) {
        chunks[axis] = gr_volume_holds(at[axis]) ? 0 : at[axis] >> __builtin_ctz(GR_CELLS);
        const int32_t within = at[axis] - chunks[axis] * GR_CELLS + GR_HALO;
        brick[axis] = within / GR_BRICK;
        brick_index = brick_index * GR_WINDOW + (size_t)brick[axis];
        sample_index |= (size_t)(within % GR_BRICK) << gr_brick_shift(axis);
    }
    const grotto_chunk_key own = query->key;
    gr_query_neighbour *neighbour = NULL;
    GR_TRY(find_neighbour(query, (grotto_chunk_key){own.lod, own.x + chunks[0], own.y + chunks[1], own.z + chunks[2]},
                          &neighbour));
    float **values = &neighbour->bricks[brick_index];
    if (!*values) {
        *values = GR_ALLOC(query->job->scratch, float, GR_BATCH);
        GR_TRY(*values ? gr_chunk_field_sample_brick(neighbour->field, brick, *values)
                       : gr_no_memory(query->job->error));
    }
    *value = (*values)[sample_index];
    return GROTTO_OK;
}

float gr_query_sample(gr_query *query, const int32_t at[3]) {
    float value = -GR_BAND;
    if (gr_volume_holds(at[0]) && gr_volume_holds(at[1]) && gr_volume_holds(at[2]))
        value = query->volume.samples[gr_sample_index(at[0], at[1], at[2])];
    else if (query->status == GROTTO_OK)
        query->status = sample_outside(query, at, &value);
    return value;
}

void gr_query_corners(gr_query *query, int32_t x, int32_t y, int32_t z, float corners[8]) {
    for (int corner = 0; corner < 8; corner++)
        corners[corner] =
            gr_query_sample(query, (int32_t[]){x + (corner & 1), y + (corner >> 1 & 1), z + (corner >> 2)});
}

float gr_query_distance(gr_query *query, gr_vec3 point) {
    const gr_cell_point found = gr_locate(query, point);
    float corners[8];
    gr_read_corners(query, found.at, corners);
    return gr_mix_samples(gr_on_face(corners, found.share, 1, 0), gr_on_face(corners, found.share, 1, 1),
                          found.share[1]);
}

gr_blocks gr_query_blocks_between(const gr_query *query, int axis, double low, double high) {
    const int32_t last = gr_cell_along(query, axis, high);
    gr_blocks blocks = gr_blocks_at(axis, last);
    for (int32_t cell = gr_cell_along(query, axis, low); cell < last; cell += GR_BLOCK_CELLS)
        blocks |= gr_blocks_at(axis, cell);
    return blocks;
}

gr_blocks gr_query_block_of(const gr_query *query, gr_vec3 point) {
    const gr_cell_point found = gr_locate(query, point);
    const gr_blocks block = gr_blocks_at(0, found.at[0]) & gr_blocks_at(1, found.at[1]) & gr_blocks_at(2, found.at[2]);
    return gr_box_contains(query->box, point) ? block : 0;
}

bool gr_query_holds(const gr_query *query, gr_vec3 point) {
    const gr_cell_point found = gr_locate(query, point);
    return gr_volume_holds_cell(found.at[0]) && gr_volume_holds_cell(found.at[1]) && gr_volume_holds_cell(found.at[2]);
}
