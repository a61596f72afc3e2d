// Whether a way would spoil the corridors that are there. What is left of one's floor for the agent's axis may be a
// narrow strip, so every column near the way is looked at.
#include "base/error.h"
#include "field/ways/repair.h"

static bool is_corridor(const gr_floor_span *span) {
    return span->promised && span->walkable;
}

grotto_status gr_map_corridors(gr_repair *repair) {
    const gr_sample_grid *grid = &repair->grid;
    const size_t stacks = (size_t)grid->bricks[0] * (size_t)grid->bricks[2];
    repair->corridor_heights = GR_ALLOC(repair->job->scratch, gr_heights, stacks);
    if (!repair->corridor_heights)
        return gr_no_memory(repair->job->error);
    for (size_t stack = 0; stack < stacks; stack++)
        repair->corridor_heights[stack] = (gr_heights){INFINITY, -INFINITY};
    const gr_floor_span *spans = repair->floors.spans.items;
    for (const gr_floor_span *span = spans; span < spans + repair->floors.spans.count; span++) {
        if (!is_corridor(span))
            continue;
        const int32_t column = (int32_t)span->column;
        gr_heights *own =
            &repair->corridor_heights[gr_grid_stack(grid, column % grid->size[0], column / grid->size[0])];
        *own = (gr_heights){fminf(own->lowest, span->floor), fmaxf(own->highest, span->floor)};
    }
    return GROTTO_OK;
}

// A disc of a way's floor. Lengths on the map are in columns, and heights in metres above the grid's origin.
typedef struct disc {
    double x, z, radius, height;
    double level, clear; // a corridor within the first is joined, and one past the second is unharmed
} disc;

static gr_contact contact_in_stack(const gr_floors *floors, const disc *way, int32_t west, int32_t north) {
    gr_contact contact = GR_CLEAR;
    for (int32_t z = north; z < north + GR_BRICK; z++) {
        for (int32_t x = west; x < west + GR_BRICK; x++) {
            if ((x - way->x) * (x - way->x) + (z - way->z) * (z - way->z) > way->radius * way->radius)
                continue;
            const uint32_t *starts = &floors->starts[z * floors->grid->size[0] + x];
            for (uint32_t at = starts[0]; at < starts[1]; at++) {
                const double apart = fabs(floors->spans.items[at].floor - way->height);
                if (!is_corridor(&floors->spans.items[at]) || apart > way->clear)
                    continue;
                if (apart > way->level)
                    return GR_CLASHES;
                contact = GR_JOINS;
            }
        }
    }
    return contact;
}

static int32_t stack_at(const gr_sample_grid *grid, int axis, double column) {
    return (int32_t)gr_clamp(column, 0, grid->size[axis] - 1) / GR_BRICK;
}

gr_contact gr_contact_at(const gr_repair *repair, gr_vec3 point) {
    const gr_clearances *clearances = repair->clearances;
    const gr_sample_grid *grid = &repair->grid;
    const gr_vec3 offset = gr_sub(point, grid->origin);
    const double pitch = repair->floors.pitch, out = clearances->lane + pitch;
    const disc way = {offset.x / pitch,
                      offset.z / pitch,
                      out / pitch,
                      offset.y,
                      .level = 0.25 * repair->def->setting->spec->agent.step,
                      .clear = clearances->headroom + clearances->slab + clearances->grade * out};
    gr_contact worst = GR_CLEAR;
    for (int32_t z = stack_at(grid, 2, way.z - way.radius); z <= stack_at(grid, 2, way.z + way.radius); z++) {
        for (int32_t x = stack_at(grid, 0, way.x - way.radius); x <= stack_at(grid, 0, way.x + way.radius); x++) {
            const gr_heights heights = repair->corridor_heights[z * grid->bricks[0] + x];
            if (worst == GR_CLASHES || heights.lowest > way.height + way.clear ||
                heights.highest < way.height - way.clear)
                continue;
            const gr_contact contact = contact_in_stack(&repair->floors, &way, x * GR_BRICK, z * GR_BRICK);
            worst = contact > worst ? contact : worst;
        }
    }
    return worst;
}
