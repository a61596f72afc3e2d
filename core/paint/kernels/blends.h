// The two textures that show most at each vertex, and how wet it is.
#pragma once

#include "paint/kernels/coats.h"
#include "paint/kernels/covers.h"
#include "paint/kernels/kernels.h"

// The heaviest two of the textures that have been added. All zeros is empty.
typedef struct gr_wide_blend {
    gr_wi textures[2];
    gr_wf weights[2];
    gr_wf wetness;
} gr_wide_blend;

GR_INLINE gr_wi gr_choose_texture(gr_wi mask, gr_wi chosen, gr_wi other) {
    return (chosen & mask) | (other & ~mask);
}

static inline void gr_add_texture(gr_wide_blend *blend, gr_wi texture, gr_wf weight) {
    const gr_wi is_first = texture == blend->textures[0], is_second = (texture == blend->textures[1]) & ~is_first;
    const gr_wi displaces = (weight > blend->weights[1]) & ~is_first & ~is_second;
    const gr_wi rival = gr_choose_texture(displaces, texture, blend->textures[1]);
    const gr_wf first = blend->weights[0] + gr_select(is_first, weight, (gr_wf){0});
    const gr_wf second = gr_select(displaces, weight, blend->weights[1] + gr_select(is_second, weight, (gr_wf){0}));
    blend->textures[1] = gr_choose_texture(second > first, blend->textures[0], rival);
    blend->textures[0] = gr_choose_texture(second > first, rival, blend->textures[0]);
    blend->weights[0] = gr_wmax(first, second);
    blend->weights[1] = gr_wmin(first, second);
}

// Lays a texture over a share of what is still `bare`.
GR_INLINE void gr_lay_texture(gr_wide_blend *blend, int32_t texture, gr_wf share, gr_wf *bare) {
    if (texture == GR_NO_TEXTURE)
        return;
    gr_add_texture(blend, (gr_wi){0} + texture, *bare * share);
    *bare *= 1 - share;
}

// Adds what one biome shows, from the top coat down. `cover` is NULL for plain bedrock.
static inline void gr_add_coats(gr_wide_blend *blend, const gr_surroundings *around, uint32_t biome, gr_wf weight,
                                const gr_vertices *at, const gr_coats *coat, const gr_wide_cover *cover) {
    const gr_rock *rock = around->level->rocks[biome];
    const gr_coat_textures *textures = around->coat_textures[biome];
    const gr_wu strata = gr_stratum_at(rock, coat->depth);
    gr_wi bedrock = {0}, covering = {0};
    for (int lane = 0; lane < GR_LANES; lane++) {
        bedrock[lane] = around->material_textures[rock->column.materials[strata[lane]]];
        covering[lane] = cover ? around->material_textures[cover->material[lane]] : 0;
    }
    gr_wf bare = weight;
    if (cover) {
        gr_add_texture(blend, covering, bare * cover->share);
        bare *= 1 - cover->share;
    }
    gr_add_texture(blend, (gr_wi){0} + textures->mud, bare * coat->sediment * (1 - coat->sandy));
    gr_add_texture(blend, (gr_wi){0} + textures->sand, bare * coat->sediment * coat->sandy);
    bare *= 1 - coat->sediment;
    gr_lay_texture(blend, textures->crust, coat->crust, &bare);
    gr_lay_texture(blend, textures->oxide, coat->oxide, &bare);
    gr_lay_texture(blend, textures->soot, coat->soot, &bare);
    gr_lay_texture(blend, around->material_textures[rock->sheet_material], coat->vein, &bare);
    gr_add_texture(blend, bedrock, bare);

    // Seeps run where crusts form, and a little wider. Mud holds water, most in hollows.
    const gr_wf seep = gr_wclamp(1.3F * (at->streaks.channel[1] - 0.9F * at->warp.channel[1]), 0, 1);
    const gr_wf puddle = gr_wclamp(0.85F - 1.3F * coat->sandy - 2 * at->air, 0, 1);
    blend->wetness += gr_wlerp(seep, puddle, coat->sediment) * weight * textures->dampness;
}

static inline void gr_store_blends(const gr_wide_blend *blend, size_t count, gr_texture_blend *blends) {
    const gr_wi share = gr_truncate(blend->weights[1] / (blend->weights[0] + blend->weights[1]) * 255 + 0.5F);
    const gr_wi second = gr_choose_texture(share > 0, blend->textures[1], blend->textures[0]);
    const gr_wu wetness = (gr_wu)gr_truncate(gr_wclamp(blend->wetness, 0, 1) * 255 + 0.5F);
    const gr_wu packed = (gr_wu)(blend->textures[0] | second << 8 | share << 16) | wetness << 24;
    memcpy(blends, &packed, count * sizeof *blends);
}
