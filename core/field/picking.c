// Which items of a scene each brick may feel. Cost follows the surface because most bricks feel none.
#include "field/scene.h"

static const float slack = 0.02F; // metres; far more than any rounding

typedef struct picker {
    gr_scene *scene;
    gr_vec3 centre; // of the first brick
    double pitch;
    float half; // of a brick's side
    size_t item;
    int low[3], high[3];         // the bricks in the item's box
    float x, y, z;               // `centre` from the item's anchor
    bool open[GR_WINDOW_BRICKS]; // some item may bring air near the brick, and not only forbid it
} picker;

static void aim_at(picker *pick, const gr_footprint *footprint) {
    for (int axis = 0; axis < 3; axis++) {
        const double from = gr_axis(footprint->box.min, axis) - gr_axis(pick->centre, axis) - pick->half;
        const double to = gr_axis(footprint->box.max, axis) - gr_axis(pick->centre, axis) + pick->half;
        pick->low[axis] = (int)gr_clamp(ceil(from / pick->pitch), 0, pick->scene->bricks);
        pick->high[axis] = (int)gr_clamp(floor(to / pick->pitch), -1, pick->scene->bricks - 1);
    }
    const gr_vec3 offset = gr_sub(pick->centre, footprint->anchor);
    pick->x = (float)offset.x;
    pick->y = (float)offset.y;
    pick->z = (float)offset.z;
}

static inline void mark(picker *pick, int x, int y, int z, bool opens) {
    const size_t brick = (size_t)x + GR_WINDOW * ((size_t)y + GR_WINDOW * (size_t)z);
    pick->scene->picks[brick * pick->scene->words + pick->item / 64] |= UINT64_C(1) << pick->item % 64;
    pick->open[brick] |= opens;
}

// The first layer of bricks that comes within the band of a floor at this height.
static int first_layer_near(const picker *pick, float floor) {
    return (int)gr_clamp(ceil((floor - pick->scene->level->band - slack - pick->y - pick->half) / pick->pitch), 0,
                         GR_WINDOW);
}

// Whether the plane's distance comes between the limits anywhere in the brick with this centre.
static bool meets(const picker *pick, const gr_plane *plane, const float centre[3], float low, float high) {
    const float distance = plane->x * centre[0] + plane->y * centre[1] + plane->z * centre[2] + plane->offset;
    const float play = pick->half * (fabsf(plane->x) + fabsf(plane->y) + fabsf(plane->z)) + slack;
    return distance + play >= low && distance - play <= high;
}

static bool is_alongside(const picker *pick, const gr_segment *segment, const float centre[3]) {
    return meets(pick, &segment->start, centre, -segment->start_cap * segment->reach, INFINITY) &&
           meets(pick, &segment->end, centre, -INFINITY, segment->end_cap * segment->reach) &&
           meets(pick, &segment->side, centre, -segment->reach, segment->reach);
}

static void pick_segment(picker *pick, const gr_segment *segment) {
    const bool upright = pick->scene->stretches.items[segment->stretch].walked;
    const float pitch = (float)pick->pitch;
    const int floor_layer = first_layer_near(pick, (segment->climb < 0 ? segment->climb : 0) - segment->up.offset);
    for (int z = pick->low[2]; z <= pick->high[2]; z++) {
        for (int x = pick->low[0]; x <= pick->high[0]; x++) {
            float centre[3] = {pick->x + (float)x * pitch, 0, pick->z + (float)z * pitch};
            if (upright && is_alongside(pick, segment, centre))
                for (int y = pick->low[1]; y <= pick->high[1]; y++)
                    mark(pick, x, y, z, y >= floor_layer);
            for (int y = pick->low[1]; !upright && y <= pick->high[1]; y++) {
                centre[1] = pick->y + (float)y * pitch;
                if (is_alongside(pick, segment, centre) &&
                    meets(pick, &segment->up, centre, segment->lowest, segment->highest))
                    mark(pick, x, y, z, true);
            }
        }
    }
}

// The first and last cells of a lattice that each row of bricks reads, along each axis.
typedef struct cell_spans {
    int first[3][GR_WINDOW], last[3][GR_WINDOW];
} cell_spans;

static void find_spans(const picker *pick, const gr_scene_chamber *chamber, cell_spans *spans) {
    const gr_scene_lattice *lattice = &chamber->lattice;
    const float step = pick->scene->level->step, per_metre = lattice->per_step / step;
    const float centre[3] = {pick->x + (float)(int32_t)(chamber->anchor.x - lattice->anchor.x) * step,
                             pick->y + (float)(int32_t)(chamber->anchor.y - lattice->anchor.y) * step,
                             pick->z + (float)(int32_t)(chamber->anchor.z - lattice->anchor.z) * step};
    for (int axis = 0; axis < 3; axis++) {
        for (int at = pick->low[axis]; at <= pick->high[axis]; at++) {
            const double middle = centre[axis] + at * pick->pitch, half = pick->half + slack;
            spans->first[axis][at] = (int)gr_clamp((middle - half) * per_metre, 0, lattice->last[axis]);
            spans->last[axis][at] = (int)gr_clamp((middle + half) * per_metre, 0, lattice->last[axis]) + 1;
        }
    }
}

static bool lattice_exceeds(const gr_scene_lattice *lattice, const cell_spans *spans, const int brick[3],
                            float metres) {
    const int limit = (int)floorf(metres / lattice->metres);
    for (ptrdiff_t y = spans->first[1][brick[1]]; y <= spans->last[1][brick[1]]; y++)
        for (ptrdiff_t z = spans->first[2][brick[2]]; z <= spans->last[2][brick[2]]; z++)
            for (ptrdiff_t x = spans->first[0][brick[0]]; x <= spans->last[0][brick[0]]; x++)
                if (lattice->samples[y * lattice->layer + z * lattice->row + x] > limit)
                    return true;
    return false;
}

// `out` is the least distance of the brick from the chamber's axis.
static bool chamber_opens(const picker *pick, const gr_scene_chamber *chamber, const cell_spans *spans,
                          const int brick[3], double out) {
    const double band = pick->scene->level->band + slack, depth = gr_max(chamber->sure, chamber->relief + band) + slack;
    const double height = gr_max(0, pick->y + brick[1] * pick->pitch - pick->half - chamber->floor);
    const double dome = 1 + depth / chamber->dome_size, across = out * chamber->per_span,
                 up = height * chamber->per_height;
    if (across * across + up * up < dome * dome ||
        (out < chamber->core_radius + band && height < chamber->core_top + band))
        return true;
    return chamber->has_lattice && lattice_exceeds(&chamber->lattice, spans, brick, (float)-depth);
}

static void pick_chamber(picker *pick, const gr_scene_chamber *chamber) {
    const float pitch = (float)pick->pitch,
                reach = chamber->reach + pick->scene->level->margin + pick->scene->level->bank_width + slack;
    const int floor_layer = first_layer_near(pick, chamber->floor);
    cell_spans spans = {0};
    if (chamber->has_lattice)
        find_spans(pick, chamber, &spans);
    for (int z = pick->low[2]; z <= pick->high[2]; z++) {
        for (int x = pick->low[0]; x <= pick->high[0]; x++) {
            const double out_x = gr_max(0, fabsf(pick->x + (float)x * pitch - chamber->x) - pick->half);
            const double out_z = gr_max(0, fabsf(pick->z + (float)z * pitch - chamber->z) - pick->half);
            const double out = sqrt(out_x * out_x + out_z * out_z);
            for (int y = pick->low[1]; out <= reach && y <= pick->high[1]; y++)
                mark(pick, x, y, z, y >= floor_layer && chamber_opens(pick, chamber, &spans, (int[]){x, y, z}, out));
        }
    }
}

static void pick_whole_box(picker *pick) {
    for (int z = pick->low[2]; z <= pick->high[2]; z++)
        for (int y = pick->low[1]; y <= pick->high[1]; y++)
            for (int x = pick->low[0]; x <= pick->high[0]; x++)
                mark(pick, x, y, z, true);
}

bool gr_scene_pick(gr_scene *scene, bool between, gr_arena *arena) {
    scene->picks = GR_ZEROED(arena, uint64_t, scene->words * (size_t)scene->bricks * GR_WINDOW * GR_WINDOW);
    scene->picked = GR_ALLOC(arena, uint32_t, scene->words * 64);
    if (!scene->picks || !scene->picked)
        return false;
    const double cell = scene->level->cell, half = between ? GR_BRICK / 2.0 + 0.05 : (GR_BRICK - 1) / 2.0;
    const gr_vec3 first = gr_scale((gr_vec3){scene->first[0], scene->first[1], scene->first[2]}, GR_BRICK);
    const double middle = half - GR_HALO;
    picker pick = {.scene = scene,
                   .centre = gr_scale(gr_add(first, (gr_vec3){middle, middle, middle}), cell),
                   .pitch = GR_BRICK * cell,
                   .half = (float)(half * cell)};
    for (int kind = 0; kind < GR_ITEM_KINDS; kind++) {
        for (uint32_t at = 0; at < scene->footprints[kind].count; at++, pick.item++) {
            aim_at(&pick, &scene->footprints[kind].items[at]);
            if (kind == GR_SEGMENT)
                pick_segment(&pick, &scene->segments.items[at]);
            else if (kind == GR_CHAMBER)
                pick_chamber(&pick, &scene->chambers.items[at]);
            else
                pick_whole_box(&pick);
        }
    }
    for (size_t word = 0, end = (size_t)scene->bricks * GR_WINDOW * GR_WINDOW; word < scene->words; word++)
        for (size_t brick = 0; brick < end; brick++)
            scene->picks[brick * scene->words + word] &= pick.open[brick] ? UINT64_MAX : 0;
    return true;
}
