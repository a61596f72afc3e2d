// The natural cave: the union of passages, chambers, volumes and the sky. Then the walking corridors are cleared, the
// slabs of rock under them laid, and the bounds sealed.
#include "field/kernels/chambers.h"
#include "field/kernels/channels.h"
#include "field/kernels/features.h"
#include "field/kernels/kernels.h"
#include "field/kernels/landforms.h"
#include "field/kernels/passages.h"
#include "field/kernels/plugs.h"
#include "field/kernels/sky.h"
#include "field/pieces.h"

// Gives the banks wall detail, by adding the air round them as a space of its own.
static void roughen_banks(gr_sampler *sampler) {
    const gr_wf nowhere = gr_wf_all(GR_NOWHERE), relief = gr_wf_all(sampler->level->bank_relief);
    for (uint32_t vector = 0; vector < sampler->vectors; vector++)
        gr_propose(sampler, vector, (gr_space){sampler->tallies[vector].bank, -2 * nowhere, relief, {0}, {0}},
                   -2 * nowhere);
    gr_unite(sampler, gr_chamber_style);
    for (uint32_t vector = 0; vector < sampler->vectors; vector++) {
        gr_tally *tally = &sampler->tallies[vector];
        tally->bank = gr_wmax(tally->air, tally->bank_top);
        tally->air = nowhere;
    }
}

// Volumes are united by themselves first, as only they must leave the banks of rock round walked spaces.
static void add_volumes(gr_sampler *sampler, const gr_window *window, const uint32_t *items, uint32_t count,
                        uint32_t first_lattice) {
    gr_wf spaces[GR_VECTORS];
    const uint32_t vectors = sampler->vectors;
    for (uint32_t vector = 0; vector < vectors; vector++) {
        spaces[vector] = sampler->tallies[vector].air;
        sampler->tallies[vector].air = gr_wf_all(GR_NOWHERE);
    }
    if (sampler->level->bank_relief > 0 && items != window->picked) // only passages and chambers, before, have banks
        roughen_banks(sampler);
    for (uint32_t at = 0; at < count; at++)
        gr_add_lattice(sampler, window->lattices.items[items[at] - first_lattice]);
    for (uint32_t vector = 0; vector < vectors; vector++) {
        gr_tally *tally = &sampler->tallies[vector];
        tally->air = gr_wmax(spaces[vector], gr_wmin(tally->air, tally->bank));
    }
}

static void add_items(gr_sampler *sampler, const gr_window *window, const uint32_t *items, uint32_t count) {
    const gr_segment *segments = window->segments.items;
    const uint32_t first_feature = window->segments.count, first_channel = first_feature + window->features.count,
                   first_chamber = first_channel + window->channels.count,
                   first_lattice = first_chamber + window->chambers.count;
    uint32_t at = 0;
    while (at < count && items[at] < first_feature) {
        const uint32_t first = at, stretch = segments[items[at]].stretch;
        while (at < count && items[at] < first_feature && segments[items[at]].stretch == stretch)
            at++;
        if (window->stretches.items[stretch].walked)
            gr_add_stretch(sampler, window, items + first, at - first, true);
        else
            gr_add_stretch(sampler, window, items + first, at - first, false);
    }
    const uint32_t features = at;
    while (at < count && items[at] < first_channel)
        at++;
    if (at > features)
        gr_add_features(sampler, window->features.items, items + features, at - features, first_feature);
    const uint32_t channels = at;
    while (at < count && items[at] < first_chamber)
        at++;
    if (at > channels)
        gr_add_channels(sampler, window->channels.items, items + channels, at - channels, first_channel);
    for (; at < count && items[at] < first_lattice; at++) {
        const gr_window_chamber *chamber = &window->chambers.items[items[at] - first_chamber];
        if (chamber->landform)
            gr_add_landform(sampler, chamber);
        else
            gr_add_chamber(sampler, *chamber);
    }
    const uint32_t first_plug = first_lattice + window->lattices.count, volumes = at;
    while (at < count && items[at] < first_plug)
        at++;
    if (at > volumes)
        add_volumes(sampler, window, items + volumes, at - volumes, first_lattice);
    for (; at < count; at++)
        gr_add_plug(sampler, window->plugs.items[items[at] - first_plug]);
}

// Turns the tallies of a batch into its samples and bits. The bounds do not seal the sky, which is NULL if the terrain
// was not picked.
static void conclude(const gr_sampler *sampler, const gr_wf *sky, uint32_t number, gr_batch *batch) {
    const gr_level level = *sampler->level;
    uint64_t air_bits = 0, sure_bits = 0, floor_bits = 0;
    for (uint32_t vector = number * GR_BATCH_VECTORS, at = 0; at < (uint32_t)batch->count; vector++, at += GR_LANES) {
        const gr_tally *tally = &sampler->tallies[vector];
        const gr_wf inside = gr_inside_bounds(&level, gr_places_of(sampler, vector)) * GR_STEEPNESS;
        const gr_wf solid = gr_wmin(tally->slab, sky ? gr_wmax(inside, sky[vector]) : inside);
        const gr_wf value = gr_to_sample(&level, gr_wmin(gr_wmax(tally->air, tally->corridor), solid));
        const gr_wi air = value > 0;
        const gr_wi sure =
            (air & (tally->sure_air | (tally->corridor > 0))) | (~air & (~tally->unsure_rock | (solid <= 0)));
        gr_wf_store(batch->values + at, value);
        air_bits |= (uint64_t)gr_mask_bits(air) << at;
        sure_bits |= (uint64_t)gr_mask_bits(sure) << at;
        floor_bits |= (uint64_t)gr_mask_bits(tally->floor) << at;
    }
    batch->air = air_bits;
    batch->sure = sure_bits;
    batch->floor = floor_bits;
}

// Lists the items of so many bricks on top of each other, and returns how many there are.
static uint32_t list_items(const gr_window *window, const uint64_t *picks, uint32_t bricks) {
    uint32_t count = 0;
    for (uint32_t word = 0; picks && word < window->words; word++) {
        uint64_t bits = 0;
        for (uint32_t brick = 0; brick < GR_MOST_BATCHES; brick++)
            bits |= picks[(size_t)(brick < bricks ? brick : 0) * GR_WINDOW * window->words + word];
        for (; bits; bits &= bits - 1)
            window->picked[count++] = 64 * word + (uint32_t)__builtin_ctzll(bits);
    }
    return count;
}

// Several batches must be bricks.
static void sample(const gr_window *window, const uint64_t *picks, bool is_brick, uint32_t batch_count,
                   gr_batch *batches) {
    const uint32_t count = list_items(window, picks, batch_count);
    gr_sampler sampler; // large, so only what is read is initialised
    sampler.level = window->level;
    sampler.batches = batches;
    sampler.window = window;
    sampler.rock = window->rock;
    sampler.vectors = (batch_count - 1) * GR_BATCH_VECTORS + (uint32_t)batches[batch_count - 1].count / GR_LANES;
    sampler.is_brick = is_brick;
    sampler.first = (gr_place){(uint32_t)batches->x[0], (uint32_t)batches->y[0], (uint32_t)batches->z[0]};
    sampler.columns = is_brick ? GR_BRICK_COLUMNS : sampler.vectors;
    sampler.biomes = sampler.has_warp = sampler.has_fine = sampler.shown = sampler.near = 0;
    const gr_wf nowhere = gr_wf_all(GR_NOWHERE);
    for (uint32_t vector = 0; vector < sampler.vectors; vector++) {
        const gr_wide_place place =
            gr_batch_places(&batches[vector / GR_BATCH_VECTORS], (int)(vector % GR_BATCH_VECTORS) * GR_LANES);
        sampler.x[vector] = place.x;
        sampler.y[vector] = place.y;
        sampler.z[vector] = place.z;
        sampler.tallies[vector] = (gr_tally){nowhere, nowhere, -nowhere, -nowhere, -nowhere, -nowhere, {0}, {0}, {0}};
    }
    const bool has_sky = window->ground && count &&
                         window->picked[count - 1] == window->segments.count + window->channels.count +
                                                          window->chambers.count + window->features.count +
                                                          window->lattices.count + window->plugs.count;
    gr_wf sky[GR_VECTORS];
    add_items(&sampler, window, window->picked, count - has_sky);
    if (has_sky)
        gr_add_sky(&sampler, window->ground, sky);
    for (uint32_t number = 0; number < batch_count; number++) {
        conclude(&sampler, has_sky ? sky : NULL, number, &batches[number]);
        if (window->pieces.count)
            gr_lay_pieces(window, &batches[number]);
    }
}

void GR_KERNEL(gr_sample_natural)(const gr_window *window, const uint64_t *picks, gr_batch *batch) {
    sample(window, picks, false, 1, batch);
}

void GR_KERNEL(gr_sample_bricks)(const gr_window *window, const uint64_t *picks, const gr_place *first, uint32_t count,
                                 gr_batch *batches) {
    const gr_place corner = *first;
    const uint32_t shift = 8 + (uint32_t)window->level->lod; // GR_SUBCELLS steps a level 0 cell
    for (uint32_t brick = 0; brick < count; brick++) {
        gr_batch *batch = &batches[brick];
        for (int at = 0; at < GR_BATCH; at++) {
            batch->x[at] = (int32_t)(corner.x + ((uint32_t)gr_coordinate_in_brick(at, 0) << shift));
            batch->y[at] =
                (int32_t)(corner.y + (brick * GR_BRICK << shift) + ((uint32_t)gr_coordinate_in_brick(at, 1) << shift));
            batch->z[at] = (int32_t)(corner.z + ((uint32_t)gr_coordinate_in_brick(at, 2) << shift));
        }
        batch->count = GR_BATCH;
    }
    for (uint32_t done = 0; done < count; done += GR_MOST_BATCHES)
        sample(window, done ? picks + (size_t)done * GR_WINDOW * window->words : picks, true,
               count - done < GR_MOST_BATCHES ? count - done : GR_MOST_BATCHES, batches + done);
}
