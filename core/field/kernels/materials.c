#include "field/kernels/materials.h"

#include "field/kernels/lookups.h"
#include "geology/kernels/bedrock.h"
#include "geology/kernels/biomes.h"
#include "geology/kernels/deposit.h"

static const float no_border = 1e6F;

static void find_in_rock(const gr_rock *rock, const gr_batch *batch, gr_bedrock *bedrock) {
    for (int at = 0; at < batch->count; at += GR_LANES) {
        const gr_wide_place place = gr_batch_places(batch, at);
        const gr_noise_triple warp = gr_value_noise(rock->warp, place), streaks = gr_value_noise(rock->stains, place),
                              grain = gr_value_noise(rock->grain, place);
        const gr_wu depth = gr_mixed_depth(rock, gr_depth_at(rock, place, &warp), &streaks, &grain);
        const gr_wu stratum = gr_stratum_at(rock, depth);
        const gr_wf sheet = gr_sheet_share(rock, place, &warp, depth);
        for (int lane = 0; lane < GR_LANES; lane++) {
            bedrock->materials[at + lane] = gr_bedrock_material(rock, stratum[lane], sheet[lane]);
            bedrock->hosts[at + lane] = rock->column.materials[stratum[lane]];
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

// About how far a place is from where two biomes weigh the same, given their weights there.
static float to_equal_weights(const gr_level *level, float more, float less) {
    const float lead = (more - less) / (more + less), distance = (float)level->biomes->blend * lead;
    return distance < no_border * (1 - lead * lead) ? distance / (1 - lead * lead) : no_border;
}

// A distance in the chief biome's rock ends at the border too, if another's rock beyond it is of the other kind.
static void end_at_border(float *distance, float others, float to_border) {
    const float sign = *distance < 0 ? -1 : 1, across = sign * others > to_border ? sign * others : to_border;
    *distance = across < sign * *distance ? sign * across : *distance;
}

static void find_at_border(const gr_level *level, const gr_biome_weights *weights, const gr_batch *batch,
                           gr_bedrock *bedrock) {
    gr_bedrock each[GR_MAX_BIOMES];
    GR_EACH_BIOME_IN(biome, weights->biomes)
        find_in_rock(level->rocks[biome], batch, &each[biome]);
    for (int at = 0; at < batch->count; at++) {
        const uint32_t chief = gr_chief_biome(weights, at);
        bedrock->biomes[at] = (uint8_t)chief;
        bedrock->materials[at] = each[chief].materials[at];
        bedrock->hosts[at] = each[chief].hosts[at];
        bedrock->depths[at] = each[chief].depths[at];
        bedrock->to_hard_strata[at] = each[chief].to_hard_strata[at];
        bedrock->to_hard_sheets[at] = each[chief].to_hard_sheets[at];
        bedrock->to_border[at] = no_border;
        GR_EACH_BIOME_IN(other, weights->biomes & ~(1U << chief)) {
            if (weights->of[other][at] == 0)
                continue;
            const float to_border = to_equal_weights(level, weights->of[chief][at], weights->of[other][at]);
            bedrock->to_border[at] = to_border < bedrock->to_border[at] ? to_border : bedrock->to_border[at];
            end_at_border(&bedrock->to_hard_strata[at], each[other].to_hard_strata[at], to_border);
            end_at_border(&bedrock->to_hard_sheets[at], each[other].to_hard_sheets[at], to_border);
        }
    }
}

void GR_KERNEL(gr_find_bedrock)(const gr_level *level, gr_vec3 near, const gr_batch *batch, gr_bedrock *bedrock) {
    gr_biome_weights weights;
    GR_KERNEL(gr_weigh_biomes)(level->biomes, &(gr_places){batch->x, batch->y, batch->z, batch->count, near}, &weights);
    const gr_rock *rock = gr_only_rock(level, weights.biomes);
    if (!rock) {
        find_at_border(level, &weights, batch, bedrock);
        return;
    }
    find_in_rock(rock, batch, bedrock);
    memset(bedrock->biomes, __builtin_ctz(weights.biomes), sizeof bedrock->biomes);
    for (int at = 0; at < batch->count; at += GR_LANES)
        gr_wf_store(bedrock->to_border + at, gr_wf_all(no_border));
}

void GR_KERNEL(gr_measure_deposit)(const gr_level *level, const gr_deposit *deposit, const gr_batch *batch,
                                   const gr_bedrock *bedrock, gr_deposit_distances *distances) {
    for (int at = 0; at < batch->count; at += GR_LANES) {
        const gr_wide_place place = gr_batch_places(batch, at);
        const gr_wide_point point = gr_offset_from(place, deposit->anchor, level->step);
        gr_wf limits = gr_limits_distance(deposit, point);
        if (bedrock)
            limits = gr_wmax(limits, deposit->in_layer ? gr_layer_distance(level->rocks[deposit->biome], deposit->layer,
                                                                           (gr_wu)gr_wi_load(bedrock->depths + at))
                                                       : -gr_wf_load(bedrock->to_hard_strata + at));
        for (int lane = 0; bedrock && deposit->in_biome && lane < GR_LANES; lane++) {
            const float outside =
                (bedrock->biomes[at + lane] == deposit->biome ? -1.0F : 1.0F) * bedrock->to_border[at + lane];
            limits[lane] = outside > limits[lane] ? outside : limits[lane];
        }
        gr_wf_store(distances->body + at, gr_body_distance(level->rock, deposit, place, point));
        gr_wf_store(distances->limits + at, limits);
    }
}

void GR_KERNEL(gr_look_up_lattice)(const gr_window_lattice *lattice, const gr_batch *batch, float *values) {
    for (int at = 0; at < batch->count; at += GR_LANES)
        gr_wf_store(values + at, gr_lattice_distance(lattice, gr_batch_places(batch, at)));
}
