// A capsule needs more than its height over its axis. On a slope it rides higher, and as it climbs out from under a
// ledge the back of its head is still beneath. So the floor is dilated and the roof eroded by its round ends. Those are
// taken as paraboloids, which can be applied along X and then along Z.
#include "nav/tile.h"

// The lowest that the capsule's foot can be over a span, and the highest that its head can, in units.
typedef struct room {
    int32_t foot, head;
} room;

static room narrowed(const gr_span *spans, const room *rooms, uint32_t span, int axis, const int32_t *sags,
                     int32_t reach) {
    room own = rooms[span];
    for (int way = axis; way < 4; way += 2) {
        uint32_t next = spans[span].beside[way];
        for (int32_t cells = 0; cells < reach && next != GR_NO_SPAN; cells++, next = spans[next].beside[way]) {
            const int32_t foot = rooms[next].foot - sags[cells], head = rooms[next].head + sags[cells];
            own = (room){foot > own.foot ? foot : own.foot, head < own.head ? head : own.head};
        }
    }
    return own;
}

bool gr_nav_mind_heads(const gr_nav_grid *grid, gr_arena *arena, gr_heightfield *field) {
    room *plain = GR_ALLOC(arena, room, field->span_count), *along_x = GR_ALLOC(arena, room, field->span_count);
    int32_t *sags = GR_ALLOC(arena, int32_t, (size_t)grid->radius);
    if (!plain || !along_x || !sags)
        return false;
    for (int32_t at = 0; at < grid->radius; at++) {
        const double out = (at + 0.75) * grid->cell_size / grid->unit_size; // rock may begin before a column meets it
        sags[at] = (int32_t)(out * out / (2 * grid->capsule_radius));
    }
    for (uint32_t at = 0; at < field->span_count; at++)
        plain[at] = (room){field->spans[at].y, field->ceilings[at]};
    for (uint32_t at = 0; at < field->span_count; at++)
        along_x[at] = narrowed(field->spans, plain, at, 0, sags, grid->radius);
    for (uint32_t at = 0; at < field->span_count; at++) {
        if (!field->walkable[at])
            continue;
        const room own = narrowed(field->spans, along_x, at, 1, sags, grid->radius);
        const double foot = gr_min(own.foot, field->spans[at].y + grid->capsule_radius); // as the window allows for
        field->walkable[at] = own.head - foot >= grid->height + grid->skin;
    }
    return true;
}
