#include "pipeline/digging/patch.h"

#include "field/internal.h"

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

grotto_status gr_tile_field_open(const gr_draft *draft, gr_tiling tiling, grotto_chunk_key tile, gr_moment moment,
                                 const gr_tile_field *sibling, gr_tile_field *opened) {
    *opened = (gr_tile_field){.draft = draft};
    GR_TRY(gr_check_cancel(draft->job->cancel, draft->job->error));
    grotto_edits edits;
    grotto_status status =
        gr_draft_solids(draft, moment, gr_box_grow(gr_tile_box(draft, tiling, tile), GR_HALO * draft->cell), &edits);
    if (status == GROTTO_OK)
        status = open_field(tiling, tile, edits, sibling, opened);
    grotto_edits_free(&edits);
    GR_TRY(status);
    opened->field->only_signs = moment.only_signs;
    grotto_content content = GROTTO_ALL_ROCK;
    GR_TRY(gr_chunk_field_sample(opened->field, &content, &opened->volume));
    if (content != GROTTO_GEOMETRY)
        opened->volume = (gr_volume){0};
    opened->fill = content == GROTTO_ALL_AIR ? GR_BAND : -GR_BAND;
    return GROTTO_OK;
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
