#include "pipeline/digging/patch.h"

#include "pipeline/digging/kept_signs.h"

static grotto_status open_field(gr_tiling tiling, grotto_chunk_key tile, grotto_edits edits,
                                const gr_tile_field *sibling, gr_tile_field *opened) {
    if (sibling)
        return gr_chunk_field_branch(sibling->field, edits, &opened->field);
    int32_t first[3], bricks[3];
    for (int axis = 0; axis < 3; axis++) {
        first[axis] = gr_tile_corner(tiling, tile, axis) / GR_BRICK;
        bricks[axis] = (tiling.side + 2 * GR_HALO) / GR_BRICK;
    }
    const gr_draft *draft = opened->draft;
    return gr_patch_field_open(draft->query->def.cave->field, first, bricks, edits, draft->job, &opened->field);
}

// With `signs` the history's edits are not read.
static grotto_status sample_tile(gr_tiling tiling, grotto_chunk_key tile, gr_moment moment,
                                 const gr_tile_field *sibling, gr_patch_signs *signs, gr_tile_field *opened) {
    const gr_draft *draft = opened->draft;
    const gr_box box = gr_box_grow(gr_tile_box(draft, tiling, tile), GR_HALO * draft->cell);
    grotto_edits edits;
    grotto_status status = (signs ? gr_draft_own_solids : gr_draft_solids)(draft, moment, box, &edits);
    if (status == GROTTO_OK)
        status = open_field(tiling, tile, edits, sibling, opened);
    grotto_edits_free(&edits);
    GR_TRY(status);
    opened->field->only_signs = moment.only_signs;
    if (signs)
        gr_patch_start_from(opened->field, signs);
    grotto_content content = GROTTO_ALL_ROCK;
    GR_TRY(gr_chunk_field_sample(opened->field, &content, &opened->volume));
    if (content != GROTTO_GEOMETRY)
        opened->volume = (gr_volume){0};
    opened->fill = content == GROTTO_ALL_AIR ? GR_BAND : -GR_BAND;
    return GROTTO_OK;
}

static grotto_status try_kept_signs(gr_tiling tiling, grotto_chunk_key tile, gr_moment moment, gr_tile_field *opened,
                                    bool *done) {
    const gr_draft *draft = opened->draft;
    int32_t first[3], last[3];
    for (int axis = 0; axis < 3; axis++) {
        first[axis] = gr_tile_corner(tiling, tile, axis) - GR_HALO;
        last[axis] = first[axis] + tiling.side + 2 * GR_HALO - 1;
    }
    gr_patch_signs *signs = GR_ALLOC(draft->job->scratch, gr_patch_signs, 1);
    GR_TRY(signs ? gr_find_kept_signs(draft, moment.without_fills, first, last, signs, done)
                 : gr_no_memory(draft->job->error));
    if (*done)
        GR_TRY(sample_tile(tiling, tile, moment, NULL, signs, opened));
    if (!signs->fall_short)
        return GROTTO_OK;
    gr_tile_field_close(opened);
    *opened = (gr_tile_field){.draft = draft};
    *done = false;
    return GROTTO_OK;
}

grotto_status gr_tile_field_open(const gr_draft *draft, gr_tiling tiling, grotto_chunk_key tile, gr_moment moment,
                                 const gr_tile_field *sibling, gr_tile_field *opened) {
    *opened = (gr_tile_field){.draft = draft};
    GR_TRY(gr_check_cancel(draft->job->cancel, draft->job->error));
    bool done = false;
    if (moment.only_signs && !moment.unedited && tiling.side <= GR_MOST_TILE_SIDE)
        GR_TRY(try_kept_signs(tiling, tile, moment, opened, &done));
    return done ? GROTTO_OK : sample_tile(tiling, tile, moment, sibling, NULL, opened);
}

void gr_tile_field_close(gr_tile_field *tile) {
    if (tile->field)
        gr_chunk_field_close(tile->field);
}

grotto_status gr_tile_find_materials(gr_tile_field *tile) {
    return tile->materials ? GROTTO_OK
                           : gr_chunk_materials_make(tile->field, tile->draft->job->scratch, &tile->materials);
}

grotto_status gr_tile_materials(gr_tile_field *tile, const gr_vec3 *positions, size_t count, uint8_t *numbers,
                                bool *undiggable) {
    const gr_job *job = tile->draft->job;
    GR_TRY(gr_tile_find_materials(tile));
    gr_materials_at_points(tile->materials, job->isa, (gr_rock_points){positions, NULL, count}, numbers, undiggable);
    return GROTTO_OK;
}
