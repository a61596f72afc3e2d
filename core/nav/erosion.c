// Keeps the agent's centre a radius from walls and ledges, by Borgefors's chamfer distance: two sweeps, in which a step
// counts 2 and a diagonal one 3.
//
// Recast keeps it as far from floor that is only steep or low, as if the agent were a cylinder, which closes a round
// tunnel that a capsule walks with ease. Here it may come a cell nearer to such floor.
#include "nav/tile.h"

// Takes the distance from the span that lies this way, and from the one that is a quarter turn on from there.
static inline void relax(const gr_span *spans, uint16_t *distances, uint32_t at, int way) {
    const uint32_t next = spans[at].beside[way], diagonal = spans[next].beside[(way + 3) % 4];
    const uint32_t straight = distances[next] + 2U, slanting = distances[diagonal == GR_NO_SPAN ? next : diagonal] + 3U;
    const uint32_t least = straight < slanting ? straight : slanting;
    distances[at] = least < distances[at] ? (uint16_t)least : distances[at];
}

bool gr_nav_erode(const gr_nav_grid *grid, gr_arena *arena, gr_heightfield *field) {
    uint16_t *distances = GR_ZEROED(arena, uint16_t, field->span_count);
    uint32_t *inner = GR_ALLOC(arena, uint32_t, field->span_count), count = 0; // those with floor on all four sides
    if (!distances || !inner)
        return false;
    for (uint32_t at = 0; at < field->span_count; at++) {
        bool is_inner = field->walkable[at] == GR_SPAN_GENTLE || field->walkable[at] == GR_SPAN_KERB;
        for (int way = 0; way < 4 && is_inner; way++)
            is_inner = field->spans[at].beside[way] != GR_NO_SPAN && field->walkable[field->spans[at].beside[way]];
        distances[at] = is_inner ? UINT16_MAX : 0;
        inner[count] = at;
        count += is_inner;
    }
    for (uint32_t at = 0; at < count; at++) {
        relax(field->spans, distances, inner[at], 0);
        relax(field->spans, distances, inner[at], 3);
    }
    while (count--) {
        relax(field->spans, distances, inner[count], 2);
        relax(field->spans, distances, inner[count], 1);
    }
    for (uint32_t at = 0; at < field->span_count; at++)
        field->walkable[at] = distances[at] >= 2 * grid->radius;
    return true;
}
