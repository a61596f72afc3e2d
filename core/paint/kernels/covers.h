// The look of ores, fills and paints. Ore must read as ore from across a room, whatever the rock: so it is bare of
// stains and sediment, it glints from vertex to vertex, it is shaded less, and the rock round it is altered to stand
// against it.
#pragma once

#include "base/gather.h"
#include "geology/kernels/noise.h"
#include "paint/covers.h"

typedef struct gr_wide_cover {
    gr_wi source, material;
    gr_wf halo, share; // 0 to 1
} gr_wide_cover;

// False if they are all plain.
GR_INLINE bool gr_load_covers(const gr_cover *covers, gr_wide_cover *wide) {
    gr_wi words;
    memcpy(&words, covers, sizeof words);
    *wide = (gr_wide_cover){words & 255, words >> 8 & 255, gr_to_float(words >> 16 & 255) * (1.0F / 255),
                            gr_to_float(words >> 24 & 255) * (1.0F / 255)};
    return gr_any(words != 0);
}

// Changes the colours of the rock, which `light` is yet to shade.
GR_INLINE void gr_cover_colours(const gr_rock *rock, const gr_wide_cover *cover, const gr_noise_triple *grain,
                                gr_wf colour[3], gr_wf *light) {
    const gr_wi is_ore = cover->source == GR_FROM_ORE;
    const gr_wi row = cover->material * (int)sizeof(gr_material_row);
    const gr_wf shade = gr_wclamp(0.75F + 0.6F * grain->channel[1], 0, 1);
    const gr_wf glint = gr_select(is_ore, gr_wclamp((grain->channel[2] - 0.25F) * 3, 0, 1), (gr_wf){0});
    const gr_wf richness = gr_select(is_ore, gr_wclamp(1 + 0.9F * grain->channel[1], 0.55F, 1.1F), gr_wf_all(1));
    gr_wf own[3], pale[3];
    for (int channel = 0; channel < 3; channel++) {
        pale[channel] = (gr_wf)gr_gather(&rock->materials.rows->colours[1][channel], row);
        own[channel] =
            gr_wlerp((gr_wf)gr_gather(&rock->materials.rows->colours[0][channel], row), pale[channel], shade);
    }
    // Rock is darkened round a bright ore, and bleached round a dark one. A little light would swamp the dark ore
    // itself.
    const gr_wi is_bleached = (gr_wmax(pale[0], gr_wmax(pale[1], pale[2])) < 0.22F) & ~is_ore;
    for (int channel = 0; channel < 3; channel++) {
        const gr_wf altered =
            gr_select(is_bleached, 0.1F + 0.85F * colour[channel], 0.17F * colour[channel] + 0.03F * pale[channel]);
        colour[channel] = gr_wlerp(gr_wlerp(colour[channel], altered, cover->halo),
                                   own[channel] * richness + glint * (0.4F * pale[channel] + 0.025F), cover->share);
    }
    *light = gr_select(is_ore, 0.45F + 0.55F * *light, *light);
}
