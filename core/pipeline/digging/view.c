#include "pipeline/digging/view.h"

#include "base/hash.h"
#include "pipeline/digging/patch.h"

// A bit for each sample of the row that is rock beside air, as gr_volume's `air` has them.
static uint64_t wall_of_row(const uint64_t *air, int y, int z) {
    const uint64_t *row = air + gr_row_index(y, z);
    return ~*row & (*row << 1 | *row >> 1 | row[-1] | row[1] | row[-GR_SIDE] | row[GR_SIDE]);
}

static void copy_samples(const gr_tile_field *field, int side, gr_view_sample *samples) {
    for (int z = 0; z < side; z++) {
        for (int y = 0; y < side; y++) {
            const uint64_t wall = field->volume.air ? wall_of_row(field->volume.air, y, z) >> GR_HALO : 0;
            const size_t first = gr_sample_index(0, y, z);
            for (int x = 0; x < side; x++)
                *samples++ = (gr_view_sample){gr_tile_sample(field, first + (size_t)x),
                                              wall >> x & 1 ? GR_AT_WALL : GR_UNMARKED};
        }
    }
}

static gr_view_tile **bucket_of(gr_view *view, grotto_chunk_key key) {
    return &view->buckets[gr_hash_cell(0, key.x, key.y, key.z) % GR_VIEW_BUCKETS];
}

static gr_view_tile *allocate_tile(const gr_view *view) {
    const size_t side = (size_t)view->tiling.side;
    return gr_arena_alloc(view->draft->job->scratch, 1,
                          sizeof(gr_view_tile) + side * side * side * sizeof(gr_view_sample));
}

static void add_tile(gr_view *view, grotto_chunk_key key, const gr_tile_field *field, gr_view_tile *tile) {
    tile->key = key;
    for (int axis = 0; axis < 3; axis++)
        tile->corner.at[axis] = gr_tile_corner(view->tiling, key, axis);
    copy_samples(field, view->tiling.side, tile->samples);
    tile->next = *bucket_of(view, key);
    *bucket_of(view, key) = tile;
}

static grotto_status make_tile(gr_view *view, grotto_chunk_key key) {
    gr_arena *scratch = view->draft->job->scratch;
    gr_view *twin = view->twin;
    gr_view_tile *tile = allocate_tile(view), *twins_tile = twin ? allocate_tile(twin) : NULL;
    if (!tile || (twin && !twins_tile))
        return gr_no_memory(view->draft->job->error);
    const gr_arena_mark mark = gr_arena_save(scratch);
    gr_tile_field field, twins_field = {0};
    grotto_status status = gr_tile_field_open(view->draft, view->tiling, key, view->moment, NULL, &field);
    if (status == GROTTO_OK && twin)
        status = gr_tile_field_open(view->draft, view->tiling, key, twin->moment, &field, &twins_field);
    if (status == GROTTO_OK)
        add_tile(view, key, &field, tile);
    if (status == GROTTO_OK && twin)
        add_tile(twin, key, &twins_field, twins_tile);
    gr_tile_field_close(&twins_field);
    gr_tile_field_close(&field);
    gr_arena_rewind(scratch, mark);
    return status;
}

gr_view_tile *gr_view_find_tile(gr_view *view, grotto_chunk_key key, bool make) {
    gr_view_tile **bucket = bucket_of(view, key), *tile = *bucket;
    while (tile && gr_compare_keys(tile->key, key))
        tile = tile->next;
    if (tile || !make || view->status != GROTTO_OK)
        return tile;
    view->status = make_tile(view, key);
    return view->status == GROTTO_OK ? *bucket : NULL;
}

gr_view_sample *gr_view_find_elsewhere(gr_view *view, gr_sample_at place, bool make) {
    int32_t tiles[3];
    for (int axis = 0; axis < 3; axis++) {
        const int32_t offset = place.at[axis] - view->tiling.first[axis];
        tiles[axis] = offset / view->tiling.side - (offset % view->tiling.side < 0);
    }
    gr_view_tile *tile = gr_view_find_tile(view, (grotto_chunk_key){0, tiles[0], tiles[1], tiles[2]}, make);
    if (tile) {
        view->last = tile;
        return gr_view_find(view, place, make);
    }
    view->unknown = (gr_view_sample){-GR_BAND, GR_HELD};
    return make ? &view->unknown : NULL;
}

double gr_view_value(gr_view *view, gr_vec3 point) {
    gr_sample_at lowest;
    double weights[3][2], sum = 0;
    for (int axis = 0; axis < 3; axis++) {
        const double cells = gr_axis(point, axis) / view->draft->cell, whole = floor(cells);
        lowest.at[axis] = (int32_t)whole;
        weights[axis][0] = 1 - (weights[axis][1] = cells - whole);
    }
    for (int corner = 0; corner < 8; corner++) {
        const int x = corner & 1, y = corner >> 1 & 1, z = corner >> 2;
        const double weight = weights[0][x] * weights[1][y] * weights[2][z];
        if (weight > 0)
            sum += weight *
                   gr_view_at(view, (gr_sample_at){{lowest.at[0] + x, lowest.at[1] + y, lowest.at[2] + z}})->value;
    }
    return sum;
}
