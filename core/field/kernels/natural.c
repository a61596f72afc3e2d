// The natural cave: the union of passages, chambers and automata, each roughened and cut by its floor, with the
// promised corridors then carved through the air and their slabs laid under it.
//
// Detail is costly, and is worked out only for vectors in which some lane can show it. A lane that cannot is clamped to
// the same value with or without it, so the company that a point keeps never changes its value.
#include "field/kernels/kernels.h"
#include "field/kernels/lookups.h"

static const float nowhere = -1e6F;       // the value outside an envelope
static const float overlap = 0.005F;      // metres by which segments overlap, so that rounding leaves no gap
static const float steepness = 2;         // of a promise's sides, so that they disturb the values on its floor less
static const float mound_shoulder = 0.5F; // per metre from a path

static const gr_rock_style chamber_style = {0.35F, 1, 1};

// A space before detail.
typedef struct space {
    gr_wf plain;  // distance inside its walls
    gr_wf height; // above its floor
    gr_wf relief;
    gr_wf mounds; // the most that its floor is heaped up
    gr_wf sure;   // see gr_scene_chamber
} space;

typedef struct sampler {
    const gr_level *level;
    gr_wide_spot spot;
    gr_wf air;      // the union so far
    gr_wf corridor; // the air that is promised
    gr_wf slab;     // negative in the rock that is promised
    gr_wf path;     // distance from the nearest corridor's floor
    gr_wi sure_air, unsure_rock, floor;
    bool has_swell, has_fine;
    gr_swell swell;
    gr_wf scallops, ledges, blocks;
} sampler;

static __attribute__((noinline)) void find_swell(sampler *sample) {
    sample->swell = gr_value_noise(sample->level->rock->swell, sample->spot);
    sample->has_swell = true;
}

static __attribute__((noinline)) void find_fine_detail(sampler *sample) {
    const gr_rock *rock = sample->level->rock;
    const gr_bedding bed = gr_bedding_at(rock, sample->spot, &sample->swell);
    // Here the water has had its way with the rock, and there the beds have.
    const gr_wf dissolved = sample->swell.channel[2] * 0.55F;
    sample->scallops = gr_scallops(rock, sample->spot) * rock->scallop_share * (1 + dissolved);
    sample->ledges = bed.ledge * rock->ledge_share * (1 - dissolved);
    sample->blocks = gr_blocks(rock, sample->spot, &sample->swell, &bed) * rock->block_share;
    sample->has_fine = true;
}

GR_INLINE void unite(sampler *sample, space found, gr_rock_style style) {
    const gr_level *level = sample->level;
    const gr_rock *rock = level->rock;
    const float band = level->band + 0.01F;
    // Where wall meets floor the corner is filled in, as by fallen rock.
    const gr_wf fillet = found.relief * 0.7F + 1e-3F;
    sample->sure_air |= (found.plain > found.sure) & (found.height > found.mounds + level->voxel);
    sample->unsure_rock |= (found.plain >= -found.sure) & (found.height > -level->voxel);

    const gr_wi shows = (found.plain + found.relief > -band) & (found.height > -band);
    if (!gr_any(shows))
        return;
    gr_wf wall = found.plain, height = found.height;
    if (gr_any(shows & (found.relief > 0) & ((wall - found.relief < band + fillet) | (height - found.mounds < band)))) {
        if (!sample->has_swell)
            find_swell(sample);
        const gr_wf heap = sample->swell.channel[1] * 0.5F + 0.5F, fine = found.relief * rock->fine_share;
        wall += sample->swell.channel[0] * rock->swell_share * found.relief;
        height -= found.mounds * heap * heap;
        if (gr_any(shows & (wall + fine > -band) & (wall - fine < gr_wmin(height + 0.01F, gr_wf_all(band)) + fillet))) {
            if (!sample->has_fine)
                find_fine_detail(sample);
            const gr_wf share =
                sample->scallops * style.scallops + sample->ledges * style.ledges + sample->blocks * style.blocks;
            wall += gr_wclamp(share, -rock->fine_share, rock->fine_share) * found.relief;
        }
    }
    const gr_wf near = gr_wmax(fillet - gr_wabs(wall - height), (gr_wf){0});
    sample->air = gr_wmax(sample->air, gr_wmin(wall, height) - near * near / (4 * fillet));
}

GR_INLINE gr_wf mounds_beside(const sampler *sample, gr_wf path, gr_wf relief) {
    return gr_wclamp(path * mound_shoulder, 0, 1) * gr_wmin(relief, gr_wf_all(sample->level->rock->mounds));
}

// Near its floor a corridor's value is exactly the height above it, so every extractor finds that plane.
GR_INLINE void reserve_corridor(sampler *sample, gr_wf outside, gr_wf height, float top) {
    const gr_level *level = sample->level;
    const gr_wf under = -level->slab - height;
    sample->corridor = gr_wmax(sample->corridor, gr_wmin(height, gr_wmin(-outside, top - height) * steepness));
    sample->slab = gr_wmin(sample->slab, gr_wmax(height, gr_wmax(outside, under) * steepness));
    sample->floor |= (outside < 0) & (gr_wabs(height) < 1.6F * level->voxel);
}

// Where a point is in the passage that runs nearest to it.
typedef struct bearings {
    gr_wf across, up, half_width, half_height, relief;
} bearings;

GR_INLINE gr_wf distance_to(const gr_plane *plane, gr_wide_point point, bool upright) {
    const gr_wf level = point.x * plane->x + point.z * plane->z + plane->offset;
    return upright ? level : level + point.y * plane->y;
}

GR_INLINE gr_wf along(gr_ramp ramp, gr_wf share) {
    return ramp.start + ramp.change * share;
}

GR_INLINE void compete(const gr_segment *segment, gr_wide_point point, bool walked, bearings *best) {
    const gr_wf past_start = distance_to(&segment->start, point, walked),
                past_end = distance_to(&segment->end, point, walked);
    const gr_wf share = gr_wclamp(past_start / gr_wmax(past_start - past_end, gr_wf_all(1e-4F)), 0, 1);
    const gr_wf up =
        walked ? point.y + segment->up.offset - share * segment->climb : distance_to(&segment->up, point, false);
    gr_wf across = distance_to(&segment->side, point, walked);
    gr_wi claims = (up >= segment->lowest) & (up <= segment->highest);
    if (segment->start_cap == 0)
        claims &= past_start >= -overlap;
    if (segment->end_cap == 0)
        claims &= past_end <= overlap;
    if (segment->start_cap != 0 || segment->end_cap != 0) {
        const gr_wf beyond =
            gr_wmax(gr_wmax(-past_start * segment->start_cap, past_end * segment->end_cap), (gr_wf){0});
        across = (gr_wf)((gr_wi)gr_wsqrt(across * across + beyond * beyond) | ((gr_wi)across & INT32_MIN));
    }
    claims &= (gr_wabs(across) <= segment->reach) & (gr_wabs(across) < gr_wabs(best->across));
    best->across = gr_select(claims, across, best->across);
    best->up = gr_select(claims, up, best->up);
    best->half_width = gr_select(claims, along(segment->half_width, share), best->half_width);
    best->half_height = gr_select(claims, along(segment->half_height, share), best->half_height);
    best->relief = gr_select(claims, along(segment->relief, share), best->relief);
}

GR_INLINE void add_stretch(sampler *sample, const gr_scene *scene, const uint32_t *items, uint32_t count, bool walked) {
    const gr_level *level = sample->level;
    const gr_scene_stretch *stretch = &scene->stretches.items[scene->segments.items[items[0]].stretch];
    const gr_wide_point point = gr_offset_from(sample->spot, stretch->anchor, level->step);
    bearings at = {.across = gr_wf_all(-nowhere), .half_width = gr_wf_all(1), .half_height = gr_wf_all(1)};
    for (uint32_t item = 0; item < count; item++)
        compete(&scene->segments.items[items[item]], point, walked, &at);
    const gr_wf out = gr_wabs(at.across);
    if (!gr_any(out < -nowhere))
        return;

    const gr_wf above_centre = walked ? at.up - at.half_height : at.up;
    const float columns_a_half = (GR_SECTION_SIDE - 1) / 4.0F;
    const gr_wf in_radii =
        gr_section_distance(stretch->section, (at.across / at.half_width + 2) * columns_a_half,
                            above_centre / at.half_height * stretch->row_scale + stretch->row_offset);
    const gr_wf radius = gr_wmin(at.half_width * stretch->per_width, at.half_height * stretch->per_height);
    const gr_wf in_box = gr_wmin(at.half_width - out, at.half_height - (walked ? above_centre : gr_wabs(above_centre)));
    space found = {
        gr_wmin(in_radii * radius, in_box), gr_wf_all(-nowhere), at.relief, {0}, at.relief + 0.9F * level->voxel};
    if (walked) {
        const gr_wf outside = out - level->lane;
        reserve_corridor(sample, outside, at.up, level->headroom);
        sample->path = gr_wmin(sample->path, outside + gr_wmax(gr_wabs(at.up) - 1, (gr_wf){0}));
        found.height = at.up;
        found.mounds = mounds_beside(sample, outside, at.relief);
    } else {
        sample->corridor = gr_wmax(sample->corridor, stretch->core - gr_wsqrt(out * out + at.up * at.up));
    }
    unite(sample, found, stretch->section->style);
}

GR_INLINE void add_chamber(sampler *sample, const gr_scene_chamber *chamber) {
    const gr_level *level = sample->level;
    const gr_wide_point point = gr_offset_from(sample->spot, chamber->anchor, level->step);
    const gr_wf x = point.x - chamber->x, z = point.z - chamber->z, height = point.y - chamber->floor;
    const gr_wf squared = x * x + z * z;
    const gr_wi claims = (squared <= (chamber->reach + level->margin) * (chamber->reach + level->margin)) &
                         (height <= chamber->top + level->margin) & (height >= -level->slab - level->margin);
    if (!gr_any(claims))
        return;
    const gr_wf out = gr_select(claims, gr_wsqrt(squared), gr_wf_all(-nowhere)), outside = out - chamber->core_radius;
    if (chamber->has_pad)
        reserve_corridor(sample, outside, height, chamber->core_top);
    else
        sample->corridor = gr_wmax(sample->corridor, gr_wmin(height, gr_wmin(-outside, chamber->core_top - height)));

    const gr_wf up = gr_wmax(height, (gr_wf){0}) * chamber->per_height;
    gr_wf plain = (1 - gr_wsqrt(squared * (chamber->per_span * chamber->per_span) + up * up)) * chamber->dome_size;
    if (chamber->has_lattice)
        plain = gr_wmax(plain, gr_lattice_distance(&chamber->lattice, sample->spot));
    plain = gr_wmin(plain, gr_wmin(chamber->reach - out, chamber->top - height) - chamber->relief);
    const gr_wf relief = gr_wf_all(chamber->relief),
                mounds = mounds_beside(sample, gr_wmin(sample->path, outside), relief);
    unite(sample, (space){plain, height, relief, mounds, gr_wf_all(chamber->sure)}, chamber_style);
}

// Nothing in it is sure: which bodies count is settled by following them.
GR_INLINE void add_lattice(sampler *sample, const gr_scene_lattice *lattice) {
    const gr_wide_spot spot = sample->spot;
    const gr_spot low = lattice->low, high = lattice->high;
    const gr_wi claims =
        (spot.x - low.x < high.x - low.x) & (spot.y - low.y < high.y - low.y) & (spot.z - low.z < high.z - low.z);
    const gr_wf plain = gr_select(claims, gr_lattice_distance(lattice, spot), gr_wf_all(2 * nowhere));
    unite(sample, (space){plain, gr_wf_all(-nowhere), gr_wf_all(lattice->relief), {0}, gr_wf_all(-nowhere)},
          chamber_style);
}

GR_INLINE void add_items(sampler *sample, const gr_scene *scene, const uint32_t *items, uint32_t count) {
    const gr_segment *segments = scene->segments.items;
    const uint32_t first_chamber = scene->segments.count, first_lattice = first_chamber + scene->chambers.count;
    uint32_t at = 0;
    while (at < count && items[at] < first_chamber) {
        const uint32_t first = at, stretch = segments[items[at]].stretch;
        while (at < count && items[at] < first_chamber && segments[items[at]].stretch == stretch)
            at++;
        if (scene->stretches.items[stretch].walked)
            add_stretch(sample, scene, items + first, at - first, true);
        else
            add_stretch(sample, scene, items + first, at - first, false);
    }
    for (; at < count && items[at] < first_lattice; at++)
        add_chamber(sample, &scene->chambers.items[items[at] - first_chamber]);
    for (; at < count; at++)
        add_lattice(sample, &scene->lattices.items[items[at] - first_lattice]);
}

void GR_KERNEL(gr_sample_natural)(const gr_scene *scene, const uint64_t *picks, gr_batch *batch) {
    uint32_t count = 0;
    for (uint32_t word = 0; picks && word < scene->words; word++)
        for (uint64_t bits = picks[word]; bits; bits &= bits - 1)
            scene->picked[count++] = 64 * word + (uint32_t)__builtin_ctzll(bits);
    batch->air = batch->sure = batch->floor = 0;
    sampler sample;
    sample.level = scene->level;
    for (int at = 0; at < batch->count; at += GR_LANES) {
        sample.spot = gr_batch_spots(batch, at);
        sample.air = sample.corridor = gr_wf_all(nowhere);
        sample.slab = sample.path = gr_wf_all(-nowhere);
        sample.sure_air = sample.unsure_rock = sample.floor = (gr_wi){0};
        sample.has_swell = sample.has_fine = false;
        add_items(&sample, scene, scene->picked, count);

        const gr_wf solid = gr_wmin(sample.slab, gr_inside_bounds(scene->level, sample.spot) * steepness);
        const gr_wf value = gr_to_sample(scene->level, gr_wmin(gr_wmax(sample.air, sample.corridor), solid));
        const gr_wi air = value > 0;
        const gr_wi sure =
            (air & (sample.sure_air | (sample.corridor > 0))) | (~air & (~sample.unsure_rock | (solid <= 0)));
        gr_wf_store(batch->values + at, value);
        batch->air |= (uint64_t)gr_mask_bits(air) << at;
        batch->sure |= (uint64_t)gr_mask_bits(sure) << at;
        batch->floor |= (uint64_t)gr_mask_bits(sample.floor) << at;
    }
}

void GR_KERNEL(gr_sample_brick)(const gr_scene *scene, const uint64_t *picks, gr_spot first, gr_batch *batch) {
    const uint32_t shift = 8 + (uint32_t)scene->level->lod; // GR_SUBCELLS steps a level 0 cell
    for (uint32_t at = 0; at < GR_BATCH; at++) {
        batch->x[at] = (int32_t)(first.x + ((at & 3) << shift));
        batch->y[at] = (int32_t)(first.y + ((at >> 2 & 3) << shift));
        batch->z[at] = (int32_t)(first.z + ((at >> 4) << shift));
    }
    batch->count = GR_BATCH;
    GR_KERNEL(gr_sample_natural)(scene, picks, batch);
}
