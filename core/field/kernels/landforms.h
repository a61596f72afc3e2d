// The distance to a landform: its vault, its parts in order, and its floor map.
#pragma once

#include "field/kernels/chambers.h"
#include "field/landforms.h"

GR_INLINE gr_wf gr_floor_height(const gr_floor_map *map, gr_wide_point point) {
    const float last = (float)map->side - 1, per_cell = (float)(1 / map->cell);
    const gr_wf x = gr_wclamp(point.x * per_cell + last / 2, 0, last - 0.001F),
                z = gr_wclamp(point.z * per_cell + last / 2, 0, last - 0.001F);
    const gr_wi column = gr_truncate(x), row = gr_truncate(z);
    gr_offsets offsets;
    gr_set_offsets(&offsets, (row * (int32_t)map->side + column) * (int32_t)sizeof *map->heights);
    const gr_wf across = x - gr_to_float(column);
    return gr_wlerp(gr_between_pair(gr_gather_words(map->heights, &offsets), 16, across),
                    gr_between_pair(gr_gather_words(map->heights + map->side, &offsets), 16, across),
                    z - gr_to_float(row)) *
           (1.0F / GR_FLOOR_STEPS);
}

GR_INLINE gr_wf gr_outside_box(const gr_part *part, gr_wide_point point) {
    return gr_wmax(gr_wabs(point.y - part->centre[1]) - part->half[1],
                   gr_wmax(gr_wabs(point.x - part->centre[0]) - part->half[0],
                           gr_wabs(point.z - part->centre[2]) - part->half[2]));
}

GR_INLINE gr_wf gr_outside_part(const gr_part *part, bool is_block, gr_wide_point point) {
    gr_wf distance = gr_outside_box(part, point);
    if (is_block) {
#pragma GCC unroll 10
        for (int at = 0; at < GR_BLOCK_FACES; at++) {
            const float *face = part->faces[at];
            distance = gr_wmax(distance, point.x * face[0] + point.z * face[2] + (point.y * face[1] + face[3]));
        }
        return distance;
    }
    const float *start = part->spindle.start, *axis = part->spindle.axis, *radius = part->spindle.radius;
    gr_wf x = point.x - start[0], y = point.y * part->spindle.flatness - start[1], z = point.z - start[2];
    const gr_wf share = gr_wclamp((x * axis[0] + y * axis[1] + z * axis[2]) * part->spindle.per_length_squared, 0, 1);
    x -= share * axis[0];
    y -= share * axis[1];
    z -= share * axis[2];
    return gr_wmax(distance, gr_wsqrt(x * x + y * y + z * z) - (radius[0] + share * (radius[1] + share * radius[2])));
}

// The box round a batch's places, in metres from an anchor.
typedef struct gr_batch_box {
    float low[3], high[3];
} gr_batch_box;

GR_INLINE gr_batch_box gr_box_of_batch(const gr_sampler *sampler, const gr_batch *batch, gr_place anchor) {
    const int32_t *const lists[3] = {batch->x, batch->y, batch->z};
    const uint32_t origin[3] = {anchor.x, anchor.y, anchor.z};
    gr_batch_box box;
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        int32_t least = (int32_t)((uint32_t)lists[axis][0] - origin[axis]);
        int32_t most = least + (sampler->is_brick ? (GR_BRICK - 1) * GR_SUBCELLS << sampler->level->lod : 0);
        for (int at = 0; !sampler->is_brick && at < batch->count; at++) {
            const int32_t steps = (int32_t)((uint32_t)lists[axis][at] - origin[axis]);
            least = steps < least ? steps : least;
            most = steps > most ? steps : most;
        }
        box.low[axis] = (float)least * sampler->level->step;
        box.high[axis] = (float)most * sampler->level->step;
    }
    return box;
}

// A bit for each part of the group that may change a sample in the box.
GR_INLINE uint32_t gr_parts_near(const gr_part_boxes *parts, gr_batch_box box) {
    uint32_t near = 0;
    for (int at = 0; at < GR_PART_GROUP; at += GR_LANES) {
        gr_wi meets = ~(gr_wi){0};
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++)
            meets &= (gr_wf_load(parts->low[axis] + at) <= box.high[axis]) &
                     (gr_wf_load(parts->high[axis] + at) >= box.low[axis]);
        near |= gr_mask_bits(meets) << at;
    }
    return near;
}

// To the vectors from `first` up to `end`. Those of a column share all that does not depend on height.
// `is_block` must be a constant.
GR_INLINE void gr_apply_part(const gr_sampler *sampler, uint32_t first, uint32_t end, const gr_part *restrict part,
                             bool is_block, const gr_wide_point *points, gr_wf *restrict distances) {
    const float sign = part->role == GR_PART_AIR ? -1 : 1; // air raises what rock lowers
    for (uint32_t column = first; column < first + sampler->columns && column < end; column++) {
        const gr_wf x = points[column].x, z = points[column].z;
        for (uint32_t vector = column; vector < end; vector += sampler->columns)
            distances[vector] =
                sign * gr_wmin(sign * distances[vector],
                               gr_outside_part(part, is_block, (gr_wide_point){x, points[vector].y, z}));
    }
}

// For one batch: applies the air and the bedrock to `plains`, and sets the other two to the distance outside the parts
// of their roles. Returns a bit for each role that has a part near.
GR_INLINE uint32_t gr_apply_parts(const gr_sampler *sampler, uint32_t number, const gr_window_chamber *vault,
                                  const gr_wide_point *points, gr_wf *plains, gr_wf *columns, gr_wf *fallen) {
    const gr_window_landform *landform = vault->landform;
    const gr_batch *batch = &sampler->batches[number];
    const gr_batch_box box = gr_box_of_batch(sampler, batch, vault->anchor);
    const uint32_t start = number * GR_BATCH_VECTORS, end = start + (uint32_t)batch->count / GR_LANES;
    uint32_t roles = 0;
    for (uint32_t first = 0; first < landform->part_count; first += GR_PART_GROUP) {
        GR_FOR_BITS(at, gr_parts_near(&landform->boxes[first / GR_PART_GROUP], box)) {
            const gr_part *part = &landform->parts[first + at];
            gr_wf *distances = part->role == GR_PART_FALLEN ? fallen : part->role == GR_PART_COLUMN ? columns : plains;
            roles |= 1U << part->role;
            if (part->is_block)
                gr_apply_part(sampler, start, end, part, true, points, distances);
            else
                gr_apply_part(sampler, start, end, part, false, points, distances);
        }
    }
    return roles;
}

// Stands rock in all the air so far, that of the walks too. `outside` is the distance to it. Within `doubt` of that,
// air may be a pocket. The rock itself may be loose, but no rock that takes the place of air counts as sure.
GR_INLINE void gr_stand_rock(gr_tally *tally, gr_wf outside, float doubt) {
    tally->air = gr_wmin(tally->air, outside);
    tally->sure_air &= outside > doubt;
}

// Gives the columns wall detail, by adding the air round them as a space of its own.
static __attribute__((noinline)) void gr_roughen_columns(gr_sampler *sampler, const gr_window_chamber *vault,
                                                         uint32_t claimed, gr_wf *columns) {
    gr_tally before[GR_VECTORS];
    const gr_wf nowhere = gr_wf_all(GR_NOWHERE);
    GR_FOR_BITS(vector, claimed) {
        before[vector] = sampler->tallies[vector];
        sampler->tallies[vector].air = nowhere;
        gr_propose(sampler, vector, (gr_space){columns[vector], -2 * nowhere, gr_wf_all(vault->relief), {0}, {0}},
                   -nowhere);
    }
    gr_unite(sampler, vault->landform->style);
    GR_FOR_BITS(vector, claimed) {
        columns[vector] = sampler->tallies[vector].air;
        sampler->tallies[vector] = before[vector];
    }
}

// `vault` is the dome that is always open, and the automaton's lattice.
static __attribute__((noinline)) void gr_add_landform(gr_sampler *sampler, const gr_window_chamber *vault) {
    const gr_level *level = sampler->level;
    const gr_window_landform *own = vault->landform;
    gr_wide_point points[GR_VECTORS];
    gr_wf outs[GR_VECTORS], heights[GR_VECTORS], plains[GR_VECTORS], columns[GR_VECTORS], fallen[GR_VECTORS];
    uint32_t claimed = 0;
    for (uint32_t column = 0; column < sampler->columns; column++) {
        const gr_wide_point point = gr_offset_from(gr_places_of(sampler, column), vault->anchor, level->step);
        const gr_wf x = point.x - vault->x, z = point.z - vault->z, across = x * vault->across_x + z * vault->across_z;
        const gr_wf spans_squared = (x * x + z * z + across * across) * (vault->per_span * vault->per_span);
        const gr_wf out = gr_wsqrt((point.x - own->x) * (point.x - own->x) + (point.z - own->z) * (point.z - own->z));
        const gr_wf ground = gr_floor_height(&own->floor_map, point);
        GR_FOR_COLUMN(vector, sampler, column) {
            const gr_wf y = gr_offset_from(gr_places_of(sampler, vector), vault->anchor, level->step).y;
            const gr_wf up = gr_wmax(y - vault->floor, (gr_wf){0}) * vault->per_height;
            const gr_wi claims = (out <= own->reach + level->margin) & (y <= own->top + level->margin) &
                                 (y >= own->bottom - level->underside - level->margin);
            claimed |= (uint32_t)gr_any(claims) << vector;
            points[vector] = (gr_wide_point){point.x, y, point.z};
            outs[vector] = gr_select(claims, out, gr_wf_all(-GR_NOWHERE));
            heights[vector] = y - ground;
            plains[vector] = (1 - gr_wsqrt(spans_squared + up * up)) * vault->dome_size;
            columns[vector] = fallen[vector] = gr_wf_all(-GR_NOWHERE);
        }
    }
    gr_wf grown[GR_VECTORS];
    if (vault->has_lattice)
        gr_read_lattice(sampler, &vault->lattice, claimed, grown);
    GR_FOR_BITS(vector, claimed) {
        const gr_wide_point point = points[vector];
        plains[vector] = gr_wmin(vault->has_lattice ? gr_wmax(plains[vector], grown[vector]) : plains[vector],
                                 point.x * own->lid[0] + own->lid[1] + point.z * own->lid[2] - point.y);
    }
    uint32_t with_columns = 0, with_rock = 0; // of the claimed vectors
    GR_FOR_BITS(batch, gr_batches_of(claimed)) {
        const uint32_t roles = gr_apply_parts(sampler, batch, vault, points, plains, columns, fallen);
        const uint32_t vectors = claimed & ((1U << GR_BATCH_VECTORS) - 1) << batch * GR_BATCH_VECTORS;
        with_columns |= roles & 1U << GR_PART_COLUMN ? vectors : 0;
        with_rock |= roles >> GR_PART_COLUMN ? vectors : 0;
    }
    GR_FOR_BITS(vector, claimed) {
        gr_tally *tally = &sampler->tallies[vector];
        const gr_wf y = points[vector].y, outside = outs[vector] - own->core_radius, relief = gr_wf_all(vault->relief);
        gr_reserve_corridor(level, tally, outside, y - own->floor, own->core_top);
        const gr_wf plain = gr_wmin(plains[vector], gr_wmin(own->reach - outs[vector], own->top - y) - relief);
        const gr_wf mounds = gr_mounds_beside(level, gr_wmin(tally->path, outside), gr_wf_all(own->mounds));
        const gr_wf roof = gr_wclamp(heights[vector] * 0.2F - 0.4F, 0, 0.6F);
        const gr_wi was_sure = tally->sure_air;
        const gr_space space = {plain, heights[vector], relief, mounds, roof};
        gr_spare_floor(level, &space, outs[vector] < -GR_NOWHERE, tally);
        gr_propose(sampler, vector, space, gr_wf_all(vault->sure));
        tally->sure_air &= was_sure | (heights[vector] > 3 * level->voxel); // a slab may close a hole in a heap
    }
    gr_unite(sampler, own->style);
    if (with_columns)
        gr_roughen_columns(sampler, vault, with_columns, columns);
    GR_FOR_BITS(vector, with_rock) {
        const gr_wf outside =
            gr_select(outs[vector] < -GR_NOWHERE, gr_wmin(columns[vector], fallen[vector]), outs[vector]);
        gr_stand_rock(&sampler->tallies[vector], outside, 1.5F * level->voxel);
    }
}
