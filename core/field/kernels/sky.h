// The terrain over a cave: it cuts the cave's air off at a ceiling under the ground, and adds the sky above.
#pragma once

#include "field/kernels/chambers.h"

// Interpolates the float at offset `member` of gr_land_node, over the cell whose first node is `first` bytes in.
GR_INLINE gr_wf gr_land_value(const gr_land *ground, size_t member, gr_wi first, gr_wf along_x, gr_wf along_z) {
    gr_wf rows[2];
    for (size_t far = 0; far < 2; far++) {
        const char *row = (const char *)(ground->nodes + far * ground->size[0]) + member;
        rows[far] =
            gr_wlerp((gr_wf)gr_gather(row, first), (gr_wf)gr_gather(row + sizeof(gr_land_node), first), along_x);
    }
    return gr_wlerp(rows[0], rows[1], along_z);
}

// Fills in `sky`, which is positive above the ground. Only ground too steep to walk on takes wall detail.
static inline void gr_add_sky(gr_sampler *sampler, const gr_land *ground, gr_wf sky[GR_VECTORS]) {
    const gr_level *level = sampler->level;
    const gr_place anchor = gr_place_near(ground->origin, level->clearances->voxel / GR_SUBCELLS);
    const float per_cell = (float)(1 / ground->cell_size), relief = (float)ground->relief;
    const float bottom = (float)(gr_land_bottom(level, ground) - ground->origin.y);
    gr_wf cave[GR_VECTORS];
    for (uint32_t vector = 0; vector < sampler->vectors; vector++) {
        gr_tally *tally = &sampler->tallies[vector];
        const gr_wide_point point = gr_offset_from(gr_places_of(sampler, vector), anchor, level->step);
        const gr_wf x = gr_wclamp(point.x * per_cell, 0, (float)(ground->size[0] - 1) * (1 - 0x1p-22F));
        const gr_wf z = gr_wclamp(point.z * per_cell, 0, (float)(ground->size[1] - 1) * (1 - 0x1p-22F));
        const gr_wi column = gr_truncate(x), row = gr_truncate(z), claims = point.y >= bottom;
        const gr_wi first = (row * (int32_t)ground->size[0] + column) * (int32_t)sizeof(gr_land_node);
        const gr_wf along_x = x - gr_to_float(column), along_z = z - gr_to_float(row);
        const gr_wf height = gr_land_value(ground, offsetof(gr_land_node, height), first, along_x, along_z);
        const gr_wf ceiling = gr_land_value(ground, offsetof(gr_land_node, ceiling), first, along_x, along_z);
        const gr_wf flatness = gr_land_value(ground, offsetof(gr_land_node, flatness), first, along_x, along_z);
        cave[vector] = gr_select(claims, gr_wmin(tally->air, ceiling - point.y), tally->air);
        tally->air = gr_wf_all(GR_NOWHERE);
        const gr_space space = {.plain = gr_select(claims, (point.y - height) * flatness, gr_wf_all(2 * GR_NOWHERE)),
                                .height = gr_wf_all(-GR_NOWHERE),
                                .relief = gr_wclamp((0.8F - flatness) * 5, 0, 1) * relief};
        gr_propose(sampler, vector, space, gr_wf_all(relief + 0.9F * level->voxel));
    }
    gr_unite(sampler, gr_chamber_style);
    for (uint32_t vector = 0; vector < sampler->vectors; vector++) {
        sky[vector] = sampler->tallies[vector].air;
        sampler->tallies[vector].air = gr_wmax(cave[vector], sky[vector]);
    }
}
