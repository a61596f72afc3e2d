#include "paint/landforms.h"

#include "base/error.h"
#include "geology/biomes.h"
#include "geology/textures.h"
#include "paint/overcoat.h"
#include "plan/forms/landform.h"
#include "plan/index.h"
#include "plan/noise.h"

static const double skirt = 1.3; // how far out it goes, in the heap's radii
// At the very bottom, `damp` multiplies what the linear colour has over `dimmest`, so that dark rock does not go black.
static const float damp[3] = {0.13F, 0.22F, 0.36F};
static const double dimmest = 0.04;

typedef struct painter {
    const gr_chunk_field *chunk;
    const gr_vertex_attributes *attributes;
    uint32_t *near; // the vertices that find_near has found
} painter;

static size_t find_near(const painter *paint, gr_box box) {
    return gr_vertices_near(paint->chunk, paint->attributes, box, paint->near);
}

static gr_vec3 place_of(const painter *paint, size_t vertex) {
    return gr_vertex_place(paint->chunk, paint->attributes->positions[vertex]);
}

static void paint_heap(const painter *paint, const gr_landform *landform) {
    const gr_level *level = paint->chunk->level;
    gr_box box = gr_box_around(landform->debris, skirt * landform->debris_radius);
    box.min.y = -INFINITY;
    box.max.y = INFINITY;
    const size_t count = find_near(paint, box);
    const gr_biome_spec *biome = gr_biome_at(level->biomes, landform->debris);
    const gr_coatings *palette = &level->rocks[biome->number]->palette;
    const uint8_t sand = gr_coat_textures_of(biome)->sand;
    for (size_t number = 0; number < count; number++) {
        const size_t vertex = paint->near[number];
        const gr_vec3 at = place_of(paint, vertex);
        const double upwards = paint->attributes->normals[vertex][1];
        double share = gr_min(gr_min(5 * (0.95 - upwards), 4 * upwards),
                              skirt * landform->debris_radius - gr_flat_distance(at, landform->debris));
        share = gr_min(share, landform->frame.reach - gr_flat_distance(at, landform->frame.middle));
        if (share > 0)
            share = gr_min(gr_min(share, 0.9), 2.5 - fabs(at.y - gr_landform_floor(landform, at)) / level->cell);
        if (share <= 0)
            continue;
        const double coarseness = 0.4 + 0.35 * gr_noise2(0, at.x + at.y, at.z - at.y);
        double colour[3];
        for (int channel = 0; channel < 3; channel++)
            colour[channel] = 0.8 * gr_lerp(palette->soot[channel], palette->sand[channel], coarseness * coarseness);
        // Ropes are the skin of a flow, which debris does not have.
        gr_lay_overcoat(
            paint->attributes, vertex,
            (gr_overcoat){gr_vec3_of(colour), sand == GR_TEXTURE_ROPES ? GR_NO_TEXTURE : sand, .is_mineral = false},
            share);
    }
}

// It fades out before the edge of the landform's own rock.
static void dampen(const painter *paint, const gr_landform *landform) {
    const gr_frame *frame = &landform->frame;
    const double per_depth = 1 / landform->damp_depth, per_area = 1 / (frame->reach * frame->reach);
    const double per_cell = 1 / paint->chunk->level->cell;
    const size_t count = find_near(
        paint, (gr_box){{-INFINITY, -INFINITY, -INFINITY}, {INFINITY, frame->bottom + landform->damp_depth, INFINITY}});
    for (const uint32_t *vertex = paint->near; vertex < paint->near + count; vertex++) {
        const gr_vec3 at = place_of(paint, *vertex), out = gr_flat(gr_sub(at, frame->middle));
        const double height = at.y - frame->bottom;
        const double share =
            gr_min(gr_min(1 - height * per_depth, 2 + height * per_cell), 4 - 4 * gr_dot(out, out) * per_area);
        uint8_t *colour = paint->attributes->colours[*vertex];
        for (int channel = 0; share > 0 && channel < 3; channel++)
            colour[channel] -=
                (uint8_t)(gr_max(0, colour[channel] - 255 * dimmest) * (1 - damp[channel]) * gr_min(share, 1));
    }
}

static void encrust(const painter *paint, const gr_landform *landform, const gr_part *column) {
    const gr_vec3 middle = gr_add(landform->anchor, (gr_vec3){column->centre[0], column->centre[1], column->centre[2]});
    const gr_vec3 half = {column->half[0], column->half[1], column->half[2]};
    const size_t count = find_near(paint, (gr_box){gr_sub(middle, half), gr_add(middle, half)});
    if (!count)
        return;
    const float *crust =
        paint->chunk->level->rocks[gr_biome_at(paint->chunk->level->biomes, middle)->number]->palette.crust;
    const double per_area = 1 / gr_min(half.x * half.x, half.z * half.z), per_height = 1 / half.y;
    for (const uint32_t *vertex = paint->near; vertex < paint->near + count; vertex++) {
        const gr_vec3 out = gr_sub(place_of(paint, *vertex), middle);
        const double inside =
            gr_min(2.5 - 2.5 * (out.x * out.x + out.z * out.z) * per_area, 3.5 - 7 * fabs(out.y) * per_height);
        const double share = 0.5 * gr_min(gr_min(inside, 2.4 - 2.8 * fabsf(paint->attributes->normals[*vertex][1])), 1);
        uint8_t *colour = paint->attributes->colours[*vertex];
        for (int channel = 0; share > 0 && channel < 3; channel++)
            colour[channel] = (uint8_t)(gr_lerp(colour[channel], 255 * crust[channel], share) + 0.5);
    }
}

static void paint_landform(const painter *paint, const gr_landform *landform) {
    if (landform->debris_radius > 0)
        paint_heap(paint, landform);
    if (landform->damp_depth > 0)
        dampen(paint, landform);
    for (const gr_part *part = landform->parts; part < landform->parts + landform->part_count; part++)
        if (part->is_pillar)
            encrust(paint, landform, part);
}

static grotto_status paint_region(void *context, const gr_region *region) {
    painter *paint = context;
    const gr_chunk_field *chunk = paint->chunk;
    gr_ids near = {0};
    if (!gr_index_find_in_order(region->index, gr_box_grow(chunk->box, 4 * chunk->level->cell), chunk->job->scratch,
                                &near))
        return gr_no_memory(chunk->job->error);
    for (uint32_t at = 0; at < near.count && near.items[at] < region->chamber_count; at++) {
        const gr_landform *landform = region->chambers[near.items[at]].landform;
        if (!landform)
            continue;
        if (!paint->near && !(paint->near = GR_ALLOC(chunk->job->scratch, uint32_t, paint->attributes->count)))
            return gr_no_memory(chunk->job->error);
        paint_landform(paint, landform);
    }
    return GROTTO_OK;
}

grotto_status gr_paint_landforms(const gr_chunk_field *chunk, const gr_vertex_attributes *attributes) {
    return gr_plan_visit_regions(chunk->field->plan, gr_box_grow(chunk->box, 4 * chunk->level->cell), chunk->job,
                                 paint_region, &(painter){chunk, attributes, NULL});
}
