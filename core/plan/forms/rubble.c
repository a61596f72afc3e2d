// Rubble between fallen blocks, which leaves no trap among them. The tops of the blocks and the floor are one height
// map. Dilating that by the agent's radius gives where its feet can be; hollows in that are filled until it can climb
// from each to a walk; and eroding the result gives a floor that keeps it there.
#include "plan/forms/builder.h"

static const float unreached = 1e9F;

// Finds the heights above the anchor at which an upright line enters and leaves a block. False if it misses.
static bool pierce(const gr_part *block, double x, double z, double *low, double *high) {
    *low = -INFINITY;
    *high = INFINITY;
    for (int at = 0; at < GR_BLOCK_FACES && *low < *high; at++) {
        const float *face = block->faces[at];
        const double rest = -(face[0] * x + face[2] * z + face[3]);
        if (face[1] > 0)
            *high = gr_min(*high, rest / face[1]);
        else if (face[1] < 0)
            *low = gr_max(*low, rest / face[1]);
        else if (rest < 0)
            return false;
    }
    return *low < *high;
}

// Also packs the floor under each block until the agent cannot get in there, where one height map could not follow it.
static void draw_blocks(const gr_form_builder *builder, float *tops) {
    const gr_floor_map *map = &builder->landform->floor;
    const double middle = (map->side - 1) / 2.0, anchor = builder->landform->anchor.y;
    const double crawl = 0.65 * builder->network->setting->spec->agent.height;
    for (const gr_part *part = builder->parts.items; part < builder->parts.items + builder->parts.count; part++) {
        if (part->role != GR_PART_FALLEN)
            continue;
        const gr_vec3 centre = {part->centre[0], 0, part->centre[2]}, half = {part->half[0], 0, part->half[2]};
        const gr_floor_patch patch = gr_floor_patch_of(map, (gr_box){gr_sub(centre, half), gr_add(centre, half)});
        for (uint32_t z = patch.first[1]; z <= patch.last[1]; z++) {
            for (uint32_t x = patch.first[0]; x <= patch.last[0]; x++) {
                const size_t at = (size_t)z * map->side + x;
                double low, high;
                if (!pierce(part, (x - middle) * map->cell, (z - middle) * map->cell, &low, &high))
                    continue;
                tops[at] = (float)gr_max(tops[at], anchor + high);
                builder->heights[at] = (float)gr_max(builder->heights[at], anchor + low - crawl);
            }
        }
    }
}

// With a `sign` of 1, each cell becomes the greatest of those within one of it; with -1, the least. Rows are taken to
// run on into each other, which is wrong only at the edges, in the rock.
static void dilate(float *values, float *spare, size_t side, float sign) {
    const size_t cells = side * side;
    for (size_t stride = 1; stride <= side; stride += side - 1) {
        for (size_t at = 0; at < cells; at++)
            spare[at] = sign * values[at];
        for (size_t at = stride; at + stride < cells; at++) {
            const float beside = spare[at - stride] > spare[at + stride] ? spare[at - stride] : spare[at + stride];
            values[at] = sign * (beside > spare[at] ? beside : spare[at]);
        }
    }
}

typedef struct flood {
    const float *feet;
    float *filled;
    int32_t side;
    float climb; // the most from one cell to the next
    double open; // in cells. Farther out there may be walls, so the only way is inwards
} flood;

// Lowers each cell to what its neighbours allow, in one of the four diagonal orders. Returns whether any changed.
static bool relax(const flood *fill, int32_t step_x, int32_t step_z) {
    const int32_t side = fill->side, middle = side / 2;
    bool changed = false;
    for (int32_t z = middle - step_z * (middle - 1); z > 0 && z < side - 1; z += step_z) {
        for (int32_t x = middle - step_x * (middle - 1); x > 0 && x < side - 1; x += step_x) {
            const int32_t at = z * side + x, out_x = x - middle, out_z = z - middle;
            if (fill->filled[at] <= fill->feet[at])
                continue;
            const bool is_open = out_x * out_x + out_z * out_z < fill->open * fill->open;
            const float by_x = is_open || out_x * step_x > 0 ? fill->filled[at - step_x] : unreached;
            const float by_z = is_open || out_z * step_z > 0 ? fill->filled[at - step_z * side] : unreached;
            const float least = (float)gr_max(fill->feet[at], gr_min(by_x, by_z) - fill->climb);
            changed |= least < fill->filled[at];
            fill->filled[at] = least < fill->filled[at] ? least : fill->filled[at];
        }
    }
    return changed;
}

static void start_at(const gr_form_builder *builder, gr_vec3 point, const flood *fill) {
    const gr_floor_patch cell =
        gr_floor_patch_of(&builder->landform->floor, gr_box_around(gr_from_anchor(builder, point), 0));
    fill->filled[cell.first[1] * (uint32_t)fill->side + cell.first[0]] = (float)point.y;
}

void gr_fill_with_rubble(gr_form_builder *builder, double open) {
    const gr_floor_map *map = &builder->landform->floor;
    const gr_agent *agent = &builder->network->setting->spec->agent;
    const size_t cells = (size_t)map->side * map->side;
    float *tops = GR_ALLOC(builder->network->job->scratch, float, 4 * cells);
    builder->failed |= !tops;
    if (!tops)
        return;
    float *feet = tops + cells, *filled = feet + cells, *spare = filled + cells;
    memcpy(tops, builder->heights, cells * sizeof *tops);
    draw_blocks(builder, tops);
    memcpy(feet, tops, cells * sizeof *tops);
    const int rounds = (int)ceil((agent->radius + 0.2 * builder->clearances->voxel) / map->cell - 1e-6);
    for (int round = 0; round < rounds; round++)
        dilate(feet, spare, map->side, 1);

    const flood fill = {feet, filled, (int32_t)map->side, (float)(0.9 * builder->clearances->grade * map->cell),
                        open / map->cell};
    for (size_t at = 0; at < cells; at++)
        filled[at] = unreached;
    start_at(builder, gr_spawn_of(builder->frame), &fill);
    for (const gr_walk *walk = builder->walks.items; walk < builder->walks.items + builder->walks.count; walk++)
        for (uint32_t at = 0; at < walk->count; at++)
            start_at(builder, walk->points[at], &fill);
    for (int order = 0, calm = 0; calm < 4; order++)
        calm = relax(&fill, order & 1 ? -1 : 1, order & 2 ? -1 : 1) ? 0 : calm + 1;

    for (int round = 0; round < rounds; round++)
        dilate(filled, spare, map->side, -1);
    // Under a block the floor rises only as far as the rubble beside it, and stays hidden.
    for (size_t at = 0; at < cells; at++)
        spare[at] = filled[at] < unreached && filled[at] > tops[at] + 0.01F ? filled[at] : builder->heights[at];
    memcpy(builder->heights, spare, cells * sizeof *spare);
    dilate(spare, feet, map->side, 1);
    for (size_t at = 0; at < cells; at++)
        builder->heights[at] =
            (float)gr_max(builder->heights[at], gr_min(spare[at], tops[at] - builder->clearances->voxel / 2));
}
