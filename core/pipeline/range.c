#include "pipeline/range.h"

#include "base/error.h"
#include "pipeline/nav_reach.h"

// In chunks. A face given in decimals counts as on a chunk's border even if the division misses it by a rounding.
static const double border_tolerance = 1e-9;

grotto_status gr_check_lod(int32_t lod, grotto_error *error) {
    if (lod < 0 || lod > GROTTO_MAX_LOD)
        return gr_fail(error, GROTTO_INVALID, "The level of detail must be from 0 to %d, not %d.", GROTTO_MAX_LOD, lod);
    return GROTTO_OK;
}

grotto_status gr_check_key(grotto_chunk_key key, grotto_error *error) {
    GR_TRY(gr_check_lod(key.lod, error));
    for (int axis = 0; axis < 3; axis++) {
        const int32_t index = gr_key_axis(key, axis);
        if (index < -GROTTO_MAX_CHUNK_INDEX || index > GROTTO_MAX_CHUNK_INDEX)
            return gr_fail(error, GROTTO_INVALID, "The chunk's %c is %d, past the limit of %d either way.", "XYZ"[axis],
                           index, GROTTO_MAX_CHUNK_INDEX);
    }
    return GROTTO_OK;
}

bool gr_range_in(double voxel_size, int32_t lod, gr_box box, gr_chunk_range *range) {
    if (gr_box_is_empty(box))
        return false;
    const double size = gr_chunk_size(voxel_size, lod);
    int32_t first[3], last[3];
    for (int axis = 0; axis < 3; axis++) {
        const double low = floor(gr_axis(box.min, axis) / size + border_tolerance);
        const double high = gr_max(low, ceil(gr_axis(box.max, axis) / size - border_tolerance) - 1);
        if (low > GROTTO_MAX_CHUNK_INDEX || high < -GROTTO_MAX_CHUNK_INDEX)
            return false;
        first[axis] = (int32_t)gr_max(low, -GROTTO_MAX_CHUNK_INDEX);
        last[axis] = (int32_t)gr_min(high, GROTTO_MAX_CHUNK_INDEX);
    }
    *range = (gr_chunk_range){{lod, first[0], first[1], first[2]}, {lod, last[0], last[1], last[2]}};
    return true;
}

static bool clip_axis(int32_t *first, int32_t *last, int32_t lowest, int32_t highest) {
    *first = *first < lowest ? lowest : *first;
    *last = *last > highest ? highest : *last;
    return *first <= *last;
}

bool gr_range_clip(gr_chunk_range *range, gr_chunk_range within) {
    return clip_axis(&range->first.x, &range->last.x, within.first.x, within.last.x) &&
           clip_axis(&range->first.y, &range->last.y, within.first.y, within.last.y) &&
           clip_axis(&range->first.z, &range->last.z, within.first.z, within.last.z);
}

static double support_margin(double voxel_size, int32_t lod) {
    return GR_HALO * gr_cell_size(voxel_size, lod);
}

gr_box gr_range_support(double voxel_size, gr_chunk_range range) {
    return gr_box_grow(gr_chunks_box(voxel_size, range.first, range.last), support_margin(voxel_size, range.first.lod));
}

bool grotto_edit_rock_range(const grotto_cave *cave, const grotto_edit *edit, int32_t lod, grotto_chunk_key *first,
                            grotto_chunk_key *last) {
    if (gr_check_lod(lod, NULL) != GROTTO_OK)
        return false;
    const double voxel_size = cave->resolved->voxel_size;
    const gr_box reach = gr_edit_reach(cave->field, edit, lod);
    // A step more, for the chunks whose support only touches the reach.
    const double margin = support_margin(voxel_size, lod) + gr_step_size(voxel_size, lod);
    gr_chunk_range range;
    if (gr_box_is_empty(reach) || !gr_range_in(voxel_size, lod, gr_box_grow(reach, margin), &range))
        return false;
    *first = range.first;
    *last = range.last;
    return true;
}

bool grotto_edit_chunk_range(const grotto_cave *cave, const grotto_edit *edit, int32_t lod, grotto_chunk_key *first,
                             grotto_chunk_key *last) {
    if (!grotto_edit_rock_range(cave, edit, lod, first, last))
        return false;
    const double voxel_size = cave->resolved->voxel_size;
    const gr_box tiles = lod == 0 ? gr_edit_nav_box(cave, edit) : gr_box_empty();
    gr_chunk_range range;
    if (!gr_box_is_empty(tiles) && gr_range_in(voxel_size, 0,
                                               gr_box_union(gr_box_grow(tiles, gr_step_size(voxel_size, 0)),
                                                            gr_chunks_box(voxel_size, *first, *last)),
                                               &range)) {
        *first = range.first;
        *last = range.last;
    }
    return true;
}

bool grotto_edit_touches(const grotto_cave *cave, const grotto_edit *edit, grotto_chunk_key key) {
    gr_chunk_range reached, chunk = {key, key};
    if (!grotto_edit_rock_range(cave, edit, key.lod, &reached.first, &reached.last))
        return false;
    return (gr_range_clip(&chunk, reached) &&
            gr_edit_reaches(cave->field, edit, key.lod, gr_range_support(cave->resolved->voxel_size, chunk))) ||
           (key.lod == 0 && gr_edit_touches_nav(cave, edit, key));
}

bool grotto_edit_nears(const grotto_cave *cave, const grotto_edit *edit, grotto_chunk_key first,
                       grotto_chunk_key last) {
    if (gr_check_lod(first.lod, NULL) != GROTTO_OK)
        return false;
    const double voxel_size = cave->resolved->voxel_size;
    const gr_box box =
        first.lod ? gr_range_support(voxel_size, (gr_chunk_range){first, last}) : gr_nav_sources_box(cave, first, last);
    // The test of one chunk is by the sphere round its box, which stands out of that box.
    return gr_edit_reaches(cave->field, edit, first.lod, gr_box_grow(box, 2 * gr_chunk_size(voxel_size, first.lod)));
}

size_t grotto_chunk_sources(grotto_chunk_key key, uint32_t layers, grotto_chunk_key sources[GROTTO_MAX_CHUNK_SOURCES]) {
    size_t count = 0;
    sources[count++] = key;
    if (layers & GROTTO_LAYER_SEAMS && key.lod < GROTTO_MAX_LOD)
        sources[count++] = gr_parent_key(key);
    return count;
}
