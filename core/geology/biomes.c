#include "geology/biomes.h"

#include "base/hash.h"
#include "geology/kernels/biomes.h"

// In metres. The noise's cells are flat, so that biomes finger into each other along the beds.
static const double blend = 2.5, fingers = 3, claim_margin = 4.5;
static const gr_vec3 noise_sizes[2] = {{8, 2.8, 8}, {2.4, 1.3, 2.4}};
static const double slack = 0.05; // far more than a kernel's rounding

void gr_biome_map_start(const gr_spec *spec, gr_biome_map *map) {
    const double scale = gr_pattern_scale(spec->voxel_size);
    *map = (gr_biome_map){.spec = spec,
                          .step = gr_step_size(spec->voxel_size, 0),
                          .blend = blend * scale,
                          .fingers = fingers * scale,
                          .margin = claim_margin * scale,
                          .key = gr_hash_text(spec->seed, "biomes"),
                          .datum = {.origin = {0, spec->bounds.max.y, 0}}};
    for (uint64_t octave = 0; octave < 2; octave++)
        gr_lay_axes(map->noise[octave], gr_scale(noise_sizes[octave], scale), 9, map->step, gr_hash(~map->key, octave));
    GR_EACH_BIOME(biome, spec)
        map->banded |= (gr_biome_set)(biome->depth_count > 0) << biome->number;
    gr_lay_patches(map);
}

double gr_datum_at(const gr_depth_datum *datum, double x, double z) {
    if (!datum->heights)
        return datum->origin.y;
    const double across = gr_clamp((x - datum->origin.x) / datum->cell_size, 0, datum->size[0] - 1.000001),
                 along = gr_clamp((z - datum->origin.z) / datum->cell_size, 0, datum->size[1] - 1.000001);
    const size_t column = (size_t)across, row = (size_t)along;
    const float *near = datum->heights + row * datum->size[0] + column, *far = near + datum->size[0];
    const double share = across - (double)column;
    return datum->origin.y +
           gr_lerp(gr_lerp(near[0], near[1], share), gr_lerp(far[0], far[1], share), along - (double)row);
}

gr_box gr_moved_box(const gr_biome_map *map, gr_box box) {
    return gr_box_grow(box, map->fingers + slack);
}

// What one tier of the map may give a box.
typedef struct tier {
    const gr_biome_map *map;
    gr_box box;
    gr_biome_set biomes;
    bool covers; // it leaves nothing of the tiers below
} tier;

static void note_patch(void *context, const gr_patch *patch) {
    ((tier *)context)->biomes |= 1U << patch->biome;
}

static void note_claim(void *context, const gr_claim *claim) {
    tier *found = context;
    const gr_box box = found->box;
    const double x = gr_max(claim->x - box.min.x, box.max.x - claim->x),
                 z = gr_max(claim->z - box.min.z, box.max.z - claim->z);
    const double out = gr_max(0, sqrt(x * x + z * z) - claim->radius),
                 over = gr_max(0, gr_max(box.max.y - claim->top, claim->bottom - box.min.y));
    found->biomes |= 1U << claim->biome;
    found->covers |= sqrt(out * out + over * over) < found->map->margin - found->map->blend;
}

static void note_bands(tier *found) {
    const gr_biome_map *map = found->map;
    const gr_vec3 middle = gr_mix(found->box.min, found->box.max, 0.5);
    const double datum = gr_datum_at(&map->datum, middle.x, middle.z),
                 play = map->datum.steepest * gr_flat_distance(middle, found->box.max) + map->blend;
    const double least = datum - play - found->box.max.y, most = datum + play - found->box.min.y;
    GR_EACH_BIOME_IN(number, map->banded) {
        const gr_biome_spec *biome = &map->spec->biomes[number];
        found->biomes |= (gr_biome_set)(most > gr_band_top(biome) && least < biome->depth[1]) << number;
        found->covers |= least > gr_band_top(biome) && most < biome->depth[1];
    }
}

gr_biome_set gr_mapped_biomes(const gr_biome_map *map) {
    gr_biome_set mapped = map->patchy | map->banded;
    for (const gr_claims *claims = map->claims; claims < map->claims + GR_CLAIM_TIERS; claims++)
        for (uint32_t at = 0; at < claims->list.count; at++)
            mapped |= 1U << claims->list.items[at].biome;
    return mapped;
}

gr_biome_set gr_biomes_near(const gr_biome_map *map, gr_box box) {
    if (map->spec->biome_count == 1)
        return 1;
    tier found = {map, gr_moved_box(map, box), 0, false};
    for (int claims = GR_CLAIM_TIERS - 1; claims >= 0 && !found.covers; claims--)
        gr_visit_claims(map, (gr_claim_tier)claims, found.box, note_claim, &found);
    if (!found.covers && map->banded)
        note_bands(&found);
    if (found.covers)
        return found.biomes;
    if (gr_is_one_biome(map->patchy))
        return found.biomes | map->patchy;
    gr_visit_patches(map, found.box, note_patch, &found);
    return found.biomes;
}

void gr_biome_weights_at(const gr_biome_map *map, gr_vec3 point, float weights[GR_MAX_BIOMES]) {
    memset(weights, 0, map->spec->biome_count * sizeof *weights);
    if (map->spec->biome_count == 1) {
        weights[0] = 1;
        return;
    }
    const gr_place place = gr_place_near(point, map->step);
    int32_t x[4], y[4], z[4]; // one vector of the baseline
    for (int lane = 0; lane < 4; lane++) {
        x[lane] = (int32_t)place.x;
        y[lane] = (int32_t)place.y;
        z[lane] = (int32_t)place.z;
    }
    gr_biome_weights found;
    gr_weigh_biomes_baseline(map, &(gr_places){x, y, z, 4, point}, &found);
    GR_EACH_BIOME_IN(number, found.biomes)
        weights[number] = found.of[number][0];
}

const gr_biome_spec *gr_biome_at(const gr_biome_map *map, gr_vec3 point) {
    float weights[GR_MAX_BIOMES];
    gr_biome_weights_at(map, point, weights);
    const gr_biome_spec *most = map->spec->biomes;
    GR_EACH_BIOME(biome, map->spec)
        most = weights[biome->number] > weights[most->number] ? biome : most;
    return most;
}

const gr_biome_spec *gr_draw_biome(const gr_biome_map *map, gr_vec3 point, double draw) {
    float weights[GR_MAX_BIOMES];
    gr_biome_weights_at(map, point, weights);
    const gr_biome_spec *drawn = map->spec->biomes;
    GR_EACH_BIOME(biome, map->spec) {
        drawn = draw >= 0 && weights[biome->number] > 0 ? biome : drawn;
        draw -= weights[biome->number];
    }
    return drawn;
}
