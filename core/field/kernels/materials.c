#include "field/kernels/materials.h"

#include "field/kernels/lookups.h"
#include "geology/kernels/bedrock.h"
#include "geology/kernels/deposit.h"

void GR_KERNEL(gr_find_bedrock)(const gr_rock *rock, const gr_batch *batch, gr_bedrock *bedrock) {
    for (int at = 0; at < batch->count; at += GR_LANES) {
        const gr_wide_place place = gr_batch_places(batch, at);
        const gr_noise_triple warp = gr_value_noise(rock->warp, place), streaks = gr_value_noise(rock->stains, place),
                              grain = gr_value_noise(rock->grain, place);
        const gr_wu depth = gr_mixed_depth(rock, gr_depth_at(rock, place, &warp), &streaks, &grain);
        const gr_wu stratum = gr_stratum_at(rock, depth);
        const gr_wf sheet = gr_sheet_share(rock, place, &warp, depth);
        for (int lane = 0; lane < GR_LANES; lane++) {
            bedrock->materials[at + lane] = gr_bedrock_material(rock, stratum[lane], sheet[lane]);
            bedrock->strata[at + lane] = (uint8_t)stratum[lane];
        }
        memcpy(bedrock->depths + at, &depth, sizeof depth);
        const gr_wf to_strata =
            rock->column.has_undiggable ? gr_undiggable_strata_distance(rock, depth) : gr_wf_all(INFINITY);
        gr_wf_store(bedrock->to_hard_strata + at, to_strata);
        gr_wf_store(bedrock->to_hard_sheets + at, rock->materials.undiggable[rock->sheet_material]
                                                      ? gr_sheet_distance(rock, place, &warp)
                                                      : gr_wf_all(INFINITY));
    }
}

void GR_KERNEL(gr_measure_deposit)(const gr_level *level, const gr_deposit *deposit, const gr_batch *batch,
                                   const gr_bedrock *bedrock, gr_deposit_distances *distances) {
    for (int at = 0; at < batch->count; at += GR_LANES) {
        const gr_wide_place place = gr_batch_places(batch, at);
        const gr_wide_point point = gr_offset_from(place, deposit->anchor, level->step);
        gr_wf limits = gr_limits_distance(deposit, point);
        if (bedrock)
            limits = gr_wmax(limits, deposit->in_layer ? gr_layer_distance(level->rock, deposit->layer,
                                                                           (gr_wu)gr_wi_load(bedrock->depths + at))
                                                       : -gr_wf_load(bedrock->to_hard_strata + at));
        gr_wf_store(distances->body + at, gr_body_distance(level->rock, deposit, place, point));
        gr_wf_store(distances->limits + at, limits);
    }
}

void GR_KERNEL(gr_look_up_lattice)(const gr_window_lattice *lattice, const gr_batch *batch, float *values) {
    for (int at = 0; at < batch->count; at += GR_LANES)
        gr_wf_store(values + at, gr_lattice_distance(lattice, gr_batch_places(batch, at)));
}
