// The distances to chambers and to volumes.
#pragma once

#include "field/kernels/union.h"
#include "plan/lattice.h"

static const gr_rock_style gr_chamber_style = {0.25F, 1, 1, .outward = 0};

// Keeps facets off a space's floor, mounds and all, in these lanes.
GR_INLINE void gr_spare_floor(const gr_level *level, const gr_space *space, gr_wi lanes, gr_tally *tally) {
    if (level->smooth_floors)
        tally->floor |= lanes & (space->plain > 0) & (space->height > -1.6F * level->voxel) &
                        (space->height < space->mounds + 1.6F * level->voxel);
}

// Lowers the floor into the chamber's basins. Mounds of sediment fade towards a basin's middle, which leaves its shore
// uneven. Returns the lanes that are over a basin or its shore.
GR_INLINE gr_wi gr_sink_floor(const gr_window_chamber *chamber, gr_wide_point point, gr_space *space) {
    gr_wf bowl = {0}, depth = {0};
    gr_wi near = {0};
    for (const gr_window_basin *basin = chamber->basins; basin < chamber->basins + chamber->basin_count; basin++) {
        const gr_wf x = point.x - basin->x, z = point.z - basin->z;
        const gr_wf own = 1 - (x * x + z * z) * basin->per_radius_squared;
        near |= own > -0.7F;
        bowl = gr_wmax(bowl, own);
        depth = gr_wmax(depth, own * basin->depth);
    }
    space->height += depth;
    space->mounds *= (1 - bowl) * (1 - bowl);
    return near;
}

// Reads the lattice for the vectors of a brick that lie above each other. Each is level, so they can share the values
// that are interpolated on a layer.
GR_INLINE void gr_read_lattice_column(const gr_sampler *sampler, const gr_window_lattice *lattice, uint32_t column,
                                      gr_wf distances[GR_VECTORS]) {
    gr_wf under = {0}, over = {0};
    const gr_lattice_column lattice_column = gr_column_in_lattice(lattice, gr_places_of(sampler, column));
    gr_offsets offsets;
    gr_set_offsets(&offsets, lattice_column.first);
    int32_t known = -2; // the layer in `under`
    GR_FOR_COLUMN(vector, sampler, column) {
        const gr_wf y = gr_height_in_lattice(lattice, gr_places_of(sampler, vector));
        const gr_wi layer = gr_truncate(y);
        if (layer[0] != known) {
            under = layer[0] == known + 1 ? over : gr_layer_value(lattice, layer[0], &offsets, &lattice_column);
            over = gr_layer_value(lattice, layer[0] + 1, &offsets, &lattice_column);
            known = layer[0];
        }
        distances[vector] = gr_wlerp(under, over, y - gr_to_float(layer)) * lattice->metres;
    }
}

// The lattice's distance in metres, for at least the vectors whose bits are in `wanted`.
static __attribute__((noinline)) void gr_read_lattice(const gr_sampler *sampler, const gr_window_lattice *lattice,
                                                      uint32_t wanted, gr_wf distances[restrict GR_VECTORS]) {
    if (!sampler->is_brick) {
        GR_FOR_BITS(vector, wanted)
            distances[vector] = gr_lattice_distance(lattice, gr_places_of(sampler, vector));
    } else if (wanted) {
        for (uint32_t column = 0; column < sampler->columns; column++)
            gr_read_lattice_column(sampler, lattice, column, distances);
    }
}

GR_INLINE void gr_add_chamber(gr_sampler *sampler, gr_window_chamber chamber) {
    const gr_level *level = sampler->level;
    const float reach = chamber.reach + level->margin + level->bank_width;
    gr_wf outs[GR_VECTORS], heights[GR_VECTORS], plains[GR_VECTORS];
    uint32_t claimed = 0;
    for (uint32_t column = 0; column < sampler->columns; column++) {
        const gr_wide_point point = gr_offset_from(gr_places_of(sampler, column), chamber.anchor, level->step);
        const gr_wf x = point.x - chamber.x, z = point.z - chamber.z, squared = x * x + z * z, out = gr_wsqrt(squared);
        const gr_wf across = x * chamber.across_x + z * chamber.across_z;
        const gr_wf spans_squared = (squared + across * across) * (chamber.per_span * chamber.per_span);
        GR_FOR_COLUMN(vector, sampler, column) {
            const gr_wf height =
                gr_offset_from(gr_places_of(sampler, vector), chamber.anchor, level->step).y - chamber.floor;
            const gr_wf up = gr_wmax(height, (gr_wf){0}) * chamber.per_height;
            const gr_wi claims = (squared <= reach * reach) & (height <= chamber.top + level->margin) &
                                 (height >= -level->underside - level->margin);
            claimed |= (uint32_t)gr_any(claims) << vector;
            outs[vector] = gr_select(claims, out, gr_wf_all(-GR_NOWHERE));
            heights[vector] = height;
            plains[vector] = (1 - gr_wsqrt(spans_squared + up * up)) * chamber.dome_size;
        }
    }
    if (chamber.has_lattice) {
        gr_wf grown[GR_VECTORS];
        gr_read_lattice(sampler, &chamber.lattice, claimed, grown);
        GR_FOR_BITS(vector, claimed)
            plains[vector] = gr_wmax(plains[vector], grown[vector]);
    }
    GR_FOR_BITS(vector, claimed) {
        gr_tally *tally = &sampler->tallies[vector];
        const gr_wf height = heights[vector], outside = outs[vector] - chamber.core_radius,
                    relief = gr_wf_all(chamber.relief);
        if (chamber.has_pad) {
            gr_reserve_corridor(level, tally, outside, height, chamber.core_top);
            gr_reserve_bank(level, tally, outs[vector] - chamber.reach, height);
        } else {
            tally->corridor = gr_wmax(tally->corridor, gr_wmin(height, gr_wmin(-outside, chamber.core_top - height)));
        }
        const gr_wf plain =
            gr_wmin(plains[vector], gr_wmin(chamber.reach - outs[vector], chamber.top - height) - relief);
        const gr_wf mounds = gr_mounds_beside(level, gr_wmin(tally->path, outside), relief);
        const gr_wf roof = gr_wclamp(height * (2 * chamber.per_height) - 0.4F, 0, 1);
        gr_space space = {plain, height, relief, mounds, roof};
        if (chamber.basin_count) {
            const gr_wi near = gr_sink_floor(
                &chamber, gr_offset_from(gr_places_of(sampler, vector), chamber.anchor, level->step), &space);
            gr_spare_floor(level, &space, near, tally);
        }
        gr_propose(sampler, vector, space, gr_wf_all(chamber.sure));
    }
    gr_rock_style style = gr_chamber_style;
    style.of_chamber = true;
    gr_unite(sampler, style);
}

// The share of a volume's wall detail that is left where its distance grows by `rise` for each metre up. Silt smooths
// the floors that are gentle enough to walk on; at full strength, detail would break them into ledges and pits.
GR_INLINE gr_wf gr_silted_share(gr_wf rise) {
    return gr_wclamp((0.66F - rise) * 3, 0.12F, 1);
}

// Adds a volume. No sample near it is sure: the search for islands must follow every body.
GR_INLINE void gr_add_lattice(gr_sampler *sampler, gr_window_lattice lattice) {
    const gr_place low = lattice.low, high = lattice.high;
    const bool silted = sampler->level->bank_relief > 0;
    gr_wf distances[GR_VECTORS], above[GR_VECTORS];
    gr_read_lattice(sampler, &lattice, (1U << sampler->vectors) - 1, distances);
    if (silted) {
        gr_window_lattice lowered = lattice; // by a cell
        lowered.anchor.y -= (uint32_t)(1 / lattice.per_step);
        gr_read_lattice(sampler, &lowered, (1U << sampler->vectors) - 1, above);
    }
    const float per_cell = 1 / (lattice.metres * GR_LATTICE_STEPS);
    for (uint32_t vector = 0; vector < sampler->vectors; vector++) {
        const gr_wide_place place = gr_places_of(sampler, vector);
        const gr_wi claims = (place.x - low.x < high.x - low.x) & (place.y - low.y < high.y - low.y) &
                             (place.z - low.z < high.z - low.z);
        const gr_wf plain = gr_select(claims, distances[vector], gr_wf_all(2 * GR_NOWHERE));
        const gr_wf share = silted ? gr_silted_share((above[vector] - distances[vector]) * per_cell) : gr_wf_all(1);
        gr_propose(sampler, vector, (gr_space){plain, gr_wf_all(-GR_NOWHERE), share * lattice.relief, {0}, {0}},
                   gr_wf_all(-GR_NOWHERE));
    }
    gr_unite(sampler, gr_chamber_style);
}
