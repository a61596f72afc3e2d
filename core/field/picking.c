// Which items of a scene each brick may feel. Cost follows the surface because most bricks feel none.
#include "field/scene.h"

static const float slack = 0.02F; // metres; far more than any rounding

typedef struct picker {
    gr_scene *scene;
    gr_vec3 centre; // of the first brick
    double pitch;
    float half; // of a brick's side
    size_t item;
    int low[3], high[3]; // the bricks in the item's box
    float x, y, z;       // `centre` from the item's anchor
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

static void mark_column(const picker *pick, int x, int z, int low_y, int high_y) {
    for (int y = low_y; y <= high_y; y++) {
        const size_t brick = (size_t)x + GR_WINDOW * ((size_t)y + GR_WINDOW * (size_t)z);
        pick->scene->picks[brick * pick->scene->words + pick->item / 64] |= UINT64_C(1) << pick->item % 64;
    }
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

static void pick_segment(const picker *pick, const gr_segment *segment) {
    const bool upright = pick->scene->stretches.items[segment->stretch].walked;
    const float pitch = (float)pick->pitch;
    for (int z = pick->low[2]; z <= pick->high[2]; z++) {
        for (int x = pick->low[0]; x <= pick->high[0]; x++) {
            float centre[3] = {pick->x + (float)x * pitch, 0, pick->z + (float)z * pitch};
            if (upright && is_alongside(pick, segment, centre))
                mark_column(pick, x, z, pick->low[1], pick->high[1]);
            for (int y = pick->low[1]; !upright && y <= pick->high[1]; y++) {
                centre[1] = pick->y + (float)y * pitch;
                if (is_alongside(pick, segment, centre) &&
                    meets(pick, &segment->up, centre, segment->lowest, segment->highest))
                    mark_column(pick, x, z, y, y);
            }
        }
    }
}

static void pick_chamber(const picker *pick, const gr_scene_chamber *chamber) {
    const float pitch = (float)pick->pitch,
                reach = chamber->reach + pick->scene->level->margin + pick->scene->level->bank_width + slack;
    for (int z = pick->low[2]; z <= pick->high[2]; z++) {
        for (int x = pick->low[0]; x <= pick->high[0]; x++) {
            const double out_x = gr_max(0, fabsf(pick->x + (float)x * pitch - chamber->x) - pick->half);
            const double out_z = gr_max(0, fabsf(pick->z + (float)z * pitch - chamber->z) - pick->half);
            if (out_x * out_x + out_z * out_z <= reach * reach)
                mark_column(pick, x, z, pick->low[1], pick->high[1]);
        }
    }
}

static void pick_whole_box(const picker *pick) {
    for (int z = pick->low[2]; z <= pick->high[2]; z++)
        for (int x = pick->low[0]; x <= pick->high[0]; x++)
            mark_column(pick, x, z, pick->low[1], pick->high[1]);
}

bool gr_scene_pick(gr_scene *scene, bool between, gr_arena *arena) {
    scene->picks = GR_ZEROED(arena, uint64_t, scene->words * GR_WINDOW_BRICKS);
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
    return true;
}
