// Rubble between fallen blocks, which leaves no trap among them. The tops of the blocks and the floor are one height
// map. Dilating that by the agent's radius gives where its feet can be; hollows in that are filled until it can climb
// from each to a walk; and eroding the result gives a floor that keeps it there.
#include "plan/forms/builder.h"

#include "base/heap.h"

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

// Priority-Flood (Barnes, Lehman and Mulla 2014) from the walks. A cell is settled once, from one that was settled
// before it, so no two cells count on each other for their way out.
typedef struct flood {
    gr_form_builder *builder;
    const float *feet;
    float *filled;
    bool *settled;
    int32_t side;
    float climb; // the most from one cell to the next
    double open; // in cells. Farther out there may be walls, so the only way is inwards
    gr_ids bare; // cells whose way out needs no rubble, which go first
    gr_heap by_level;
} flood;

static int32_t out_squared(const flood *fill, int32_t cell) {
    const int32_t x = cell % fill->side - fill->side / 2, z = cell / fill->side - fill->side / 2;
    return x * x + z * z;
}

static void lower(flood *fill, int32_t cell, float level, bool is_bare) {
    if (fill->settled[cell] || level >= fill->filled[cell])
        return;
    fill->filled[cell] = level;
    gr_arena *scratch = fill->builder->network->job->scratch;
    fill->builder->failed |= is_bare ? !GR_PUSH(scratch, &fill->bare, (uint32_t)cell)
                                     : !gr_heap_push(scratch, &fill->by_level, level, (uint32_t)cell);
}

// A hollow is filled level, as a ramp across it could be too narrow to outlast the erosion.
static void spread_from(flood *fill, int32_t exit) {
    const int32_t side = fill->side, x = exit % side, z = exit / side, steps[] = {-1, 1, -side, side};
    if (x == 0 || z == 0 || x == side - 1 || z == side - 1)
        return;
    const bool is_bare = fill->filled[exit] <= fill->feet[exit];
    const int32_t out = out_squared(fill, exit);
    for (int way = 0; way < 4; way++) {
        const int32_t cell = exit + steps[way], own = out_squared(fill, cell);
        const bool is_open = gr_max(own, out) < fill->open * fill->open;
        const float least = fill->filled[exit] - (is_bare ? fill->climb : 0);
        if (is_open || own > out)
            lower(fill, cell, (float)gr_max(least, fill->feet[cell]), is_bare && fill->feet[cell] >= least);
    }
}

static void spread(flood *fill) {
    while (fill->bare.count + fill->by_level.count) {
        const uint32_t cell = fill->bare.count ? fill->bare.items[--fill->bare.count] : gr_heap_pop(&fill->by_level);
        if (fill->settled[cell])
            continue;
        fill->settled[cell] = true;
        spread_from(fill, (int32_t)cell);
    }
}

static void start_at(flood *fill, gr_vec3 point) {
    const gr_form_builder *builder = fill->builder;
    const gr_floor_patch cell =
        gr_floor_patch_of(&builder->landform->floor, gr_box_around(gr_from_anchor(builder, point), 0));
    const int32_t at = (int32_t)cell.first[1] * fill->side + (int32_t)cell.first[0];
    lower(fill, at, (float)gr_min(point.y, fill->feet[at]), true);
}

void gr_fill_with_rubble(gr_form_builder *builder, double open) {
    const gr_floor_map *map = &builder->landform->floor;
    const gr_agent *agent = &builder->network->setting->spec->agent;
    const size_t cells = (size_t)map->side * map->side;
    float *tops = GR_ALLOC(builder->network->job->scratch, float, 4 * cells);
    bool *settled = GR_ZEROED(builder->network->job->scratch, bool, cells);
    builder->failed |= !tops || !settled;
    if (builder->failed)
        return;
    float *feet = tops + cells, *filled = feet + cells, *spare = filled + cells;
    memcpy(tops, builder->heights, cells * sizeof *tops);
    draw_blocks(builder, tops);
    memcpy(feet, tops, cells * sizeof *tops);
    const int rounds = (int)ceil((agent->radius + 0.2 * builder->clearances->voxel) / map->cell - 1e-6);
    for (int round = 0; round < rounds; round++)
        dilate(feet, spare, map->side, 1);

    flood fill = {builder,
                  feet,
                  filled,
                  settled,
                  (int32_t)map->side,
                  (float)(0.9 * builder->clearances->grade * map->cell),
                  .open = open / map->cell};
    for (size_t at = 0; at < cells; at++)
        filled[at] = unreached;
    start_at(&fill, gr_spawn_of(builder->frame));
    for (const gr_walk *walk = builder->walks.items; walk < builder->walks.items + builder->walks.count; walk++)
        for (uint32_t at = 0; at < walk->count; at++)
            start_at(&fill, walk->points[at]);
    spread(&fill);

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
