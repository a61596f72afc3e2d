// Noise moves each place. Then each tier of the map measures how far the place is inside each of its biomes, and covers
// the tiers below by that much. Whatever is too far off to have weight changes no bit, so it may be left out.
#include "geology/kernels/biomes.h"

#include "geology/kernels/noise.h"

enum {
    VECTORS = GR_BATCH / GR_LANES
};

static const float far_outside = -1e6F;
static const float broad_share = 0.72F; // of the most that noise moves a place

typedef struct weighing {
    gr_wu x[VECTORS], y[VECTORS], z[VECTORS]; // the places, moved
    gr_wf inside[GR_MAX_BIOMES][VECTORS];     // metres, for the biomes `in_tier`
    gr_wf weights[GR_MAX_BIOMES][VECTORS];    // so far, for those `weighed`
    const gr_biome_map *map;
    gr_vec3 origin_in_world; // near the places, in steps
    gr_place origin;         // the same
    int vectors;
    gr_biome_set in_tier, weighed;
} weighing;

static gr_box box_of(const weighing *work, const gr_places *places) {
    const int32_t *const lists[3] = {places->x, places->y, places->z};
    const uint32_t origin[3] = {work->origin.x, work->origin.y, work->origin.z};
    double low[3] = {0}, high[3] = {0};
    for (int axis = 0; axis < 3; axis++) {
        int32_t least = INT32_MAX, most = INT32_MIN;
        for (int at = 0; at < places->count; at++) {
            const int32_t steps = (int32_t)((uint32_t)lists[axis][at] - origin[axis]);
            least = steps < least ? steps : least;
            most = steps > most ? steps : most;
        }
        low[axis] = (gr_axis(work->origin_in_world, axis) + least) * work->map->step;
        high[axis] = (gr_axis(work->origin_in_world, axis) + most) * work->map->step;
    }
    return (gr_box){gr_vec3_of(low), gr_vec3_of(high)};
}

static void move_places(weighing *work, const gr_places *places) {
    const gr_biome_map *map = work->map;
    const float steps = (float)(map->fingers / map->step);
    for (int vector = 0, at = 0; vector < work->vectors; vector++, at += GR_LANES) {
        const gr_wide_place place = gr_loose_places(
            (gr_wu)gr_wi_load(places->x + at), (gr_wu)gr_wi_load(places->y + at), (gr_wu)gr_wi_load(places->z + at));
        const gr_noise_triple broad = gr_value_noise(map->noise[0], place), fine = gr_value_noise(map->noise[1], place);
        gr_wf moves[3];
        for (int axis = 0; axis < 3; axis++)
            moves[axis] = gr_wlerp(fine.channel[axis], broad.channel[axis], gr_wf_all(broad_share)) * steps;
        work->x[vector] = place.x + (gr_wu)gr_truncate(moves[0]);
        work->y[vector] = place.y + (gr_wu)gr_truncate(moves[1] * 0.6F);
        work->z[vector] = place.z + (gr_wu)gr_truncate(moves[2]);
    }
}

GR_INLINE gr_wide_point offset_from(const weighing *work, int vector, gr_place anchor) {
    return gr_offset_from(gr_loose_places(work->x[vector], work->y[vector], work->z[vector]), anchor,
                          (float)work->map->step);
}

static gr_wf *inside_of(weighing *work, uint32_t biome) {
    for (int vector = 0; !(work->in_tier >> biome & 1) && vector < work->vectors; vector++)
        work->inside[biome][vector] = gr_wf_all(far_outside);
    work->in_tier |= 1U << biome;
    return work->inside[biome];
}

static void measure_patch(void *context, const gr_patch *patch) {
    weighing *work = context;
    const gr_place anchor = gr_place_near(patch->centre, work->map->step);
    const float upright = work->map->patch_count ? 1 : 0;
    gr_wf *inside = inside_of(work, patch->biome);
    for (int vector = 0; vector < work->vectors; vector++) {
        const gr_wide_point to = offset_from(work, vector, anchor);
        const gr_wf distance = gr_wsqrt(to.x * to.x + to.y * to.y * upright + to.z * to.z);
        inside[vector] = gr_wmax(inside[vector], (float)patch->radius - distance);
    }
}

// Deep inside, it counts the share of the way to the axis. So a small room keeps its middle against a large one.
static void measure_claim(void *context, const gr_claim *claim) {
    weighing *work = context;
    const gr_place anchor =
        gr_place_near((gr_vec3){claim->x, (claim->bottom + claim->top) / 2, claim->z}, work->map->step);
    const float radius = (float)claim->radius, half = (float)(claim->top - claim->bottom) / 2;
    const float margin = (float)work->map->margin, per_radius = 2 * margin / radius;
    gr_wf *inside = inside_of(work, claim->biome);
    for (int vector = 0; vector < work->vectors; vector++) {
        const gr_wide_point to = offset_from(work, vector, anchor);
        const gr_wf beside = gr_wsqrt(to.x * to.x + to.z * to.z) - radius, none = {0};
        const gr_wf out = gr_wmax(beside, none), over = gr_wmax(gr_wabs(to.y) - half, none);
        const gr_wf within = gr_wmax(-beside * per_radius - over * 8, none);
        inside[vector] = gr_wmax(inside[vector], margin - gr_wsqrt(out * out + over * over) + within);
    }
}

static void measure_bands(weighing *work) {
    const gr_biome_map *map = work->map;
    const gr_place datum = gr_place_near(map->datum.origin, map->step);
    for (int vector = 0; vector < work->vectors; vector++) {
        gr_wf depth = -offset_from(work, vector, datum).y;
        for (int lane = 0; map->datum.heights && lane < GR_LANES; lane++) {
            const double x = work->origin_in_world.x + (int32_t)(work->x[vector][lane] - work->origin.x),
                         z = work->origin_in_world.z + (int32_t)(work->z[vector][lane] - work->origin.z);
            depth[lane] += (float)(gr_datum_at(&map->datum, x * map->step, z * map->step) - map->datum.origin.y);
        }
        GR_EACH_BIOME_IN(number, map->banded) {
            const gr_biome_spec *biome = &map->spec->biomes[number];
            work->inside[number][vector] = gr_wmin(depth - (float)gr_band_top(biome), (float)biome->depth[1] - depth);
        }
    }
    work->in_tier = map->banded;
}

// Each of the tier's biomes fades at its edge, unless the tier `fills` all space, and where another is deeper in.
static void cover(weighing *work, bool fills) {
    const float per_width = (float)(0.5 / work->map->blend);
    for (int vector = 0; work->in_tier && vector < work->vectors; vector++) {
        gr_wf deepest = gr_wf_all(far_outside), covered = {0};
        GR_EACH_BIOME_IN(number, work->in_tier) {
            deepest = gr_wmax(deepest, work->inside[number][vector]);
            covered += gr_wclamp(0.5F + work->inside[number][vector] * per_width, 0, 1);
        }
        // Bands that meet must leave nothing between them, despite rounding.
        const gr_wf left = gr_wmax(1 - covered * 1.001F, (gr_wf){0});
        GR_EACH_BIOME_IN(number, work->weighed | work->in_tier)
            work->weights[number][vector] =
                work->weighed >> number & 1 ? work->weights[number][vector] * left : (gr_wf){0};
        GR_EACH_BIOME_IN(number, work->in_tier) {
            const gr_wf inside = work->inside[number][vector];
            const gr_wf edge = fills ? gr_wf_all(1) : gr_wclamp(0.5F + inside * per_width, 0, 1);
            work->weights[number][vector] += edge * gr_wclamp(1 + (inside - deepest) * per_width, 0, 1);
        }
    }
    work->weighed |= work->in_tier;
    work->in_tier = 0;
}

static void normalise(const weighing *work, gr_biome_weights *weights) {
    weights->biomes = 0;
    for (int vector = 0, at = 0; vector < work->vectors; vector++, at += GR_LANES) {
        gr_wf sum = {0};
        GR_EACH_BIOME_IN(number, work->weighed)
            sum += work->weights[number][vector];
        GR_EACH_BIOME_IN(number, work->weighed) {
            weights->biomes |= (gr_biome_set)gr_any(work->weights[number][vector] > 0) << number;
            gr_wf_store(weights->of[number] + at, work->weights[number][vector] / sum);
        }
    }
}

static void weigh_one(gr_biome_set only, const gr_places *places, gr_biome_weights *weights) {
    weights->biomes = only;
    for (int at = 0; at < places->count; at += GR_LANES)
        gr_wf_store(weights->of[__builtin_ctz(only)] + at, gr_wf_all(1));
}

void GR_KERNEL(gr_weigh_biomes)(const gr_biome_map *map, const gr_places *places, gr_biome_weights *weights) {
    if (map->spec->biome_count == 1) {
        weigh_one(1, places, weights);
        return;
    }
    weighing work; // large, so only what is read is initialised
    work.map = map;
    work.vectors = places->count / GR_LANES;
    work.origin_in_world = gr_snapped(gr_scale(places->near, 1 / map->step), 1);
    work.origin = gr_place_near(work.origin_in_world, 1);
    const gr_box box = box_of(&work, places), moved = gr_moved_box(map, box);
    const gr_biome_set near = gr_biomes_near(map, box);
    if (gr_is_one_biome(near)) {
        weigh_one(near, places, weights);
        return;
    }
    move_places(&work, places);
    work.weighed = work.in_tier = 0;
    if (gr_is_one_biome(map->patchy))
        inside_of(&work, (uint32_t)__builtin_ctz(map->patchy));
    else
        gr_visit_patches(map, moved, measure_patch, &work);
    cover(&work, true);
    if (map->banded)
        measure_bands(&work);
    cover(&work, false);
    for (gr_claim_tier tier = 0; tier < GR_CLAIM_TIERS; tier++) {
        gr_visit_claims(map, tier, moved, measure_claim, &work);
        cover(&work, false);
    }
    normalise(&work, weights);
}
