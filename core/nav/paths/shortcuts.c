// A* chooses between corridors by rough lengths, so the line along its own may bend round a vertex in open floor.
#include "nav/paths/corridor.h"

#include "base/error.h"

enum {
    LOOKAHEAD = 4, // corners in a row that may be out of sight before it stops trying farther ones
};

// A little inside the node that the corner leads into, so that a line from it starts in no other.
static gr_nav_place inside(const gr_nav_map *map, const gr_nav_corridor *corridor, gr_nav_corner corner) {
    const uint32_t node = corridor->items[corner.arc].to;
    gr_vec3 corners[3];
    gr_nav_node_corners(map, node, corners);
    return (gr_nav_place){node,
                          gr_mix(corner.point, gr_mix(corners[0], gr_mix(corners[1], corners[2], 0.5), 2.0 / 3), 1e-3)};
}

// Replaces `walk` with the arcs along the straight line, and tells whether they get to its end.
static grotto_status walk_straight(gr_nav_map *map, gr_nav_place from, gr_nav_place to, gr_arena *arena,
                                   gr_nav_corridor *walk, bool *arrives) {
    const gr_vec3 along = gr_sub(to.point, from.point);
    uint32_t node = from.node;
    for (walk->count = 0; node != to.node && node != GR_NO_NODE && walk->count < map->nodes.count;) {
        GR_TRY(gr_nav_find_arcs(map, node, false));
        node = GR_NO_NODE;
        for (uint32_t at = 0; at < map->arcs.count && node == GR_NO_NODE; at++) {
            const gr_nav_arc arc = map->arcs.items[at];
            if (gr_turn(along, gr_sub(arc.left, from.point)) <= 0 ||
                gr_turn(along, gr_sub(arc.right, from.point)) > 0 ||
                gr_turn(gr_sub(arc.left, arc.right), gr_sub(to.point, arc.right)) > 0)
                continue;
            node = arc.to;
            if (!GR_PUSH(arena, walk, arc))
                return gr_no_memory(map->source.job->error);
        }
    }
    *arrives = node == to.node;
    return GROTTO_OK;
}

// An arc that leads straight back undoes the one before it.
static bool append(gr_nav_corridor *corridor, const gr_nav_arc *arcs, uint32_t count, gr_arena *arena) {
    for (uint32_t at = 0; at < count; at++) {
        if (corridor->count > 1 && corridor->items[corridor->count - 2].to == arcs[at].to)
            corridor->count--;
        else if (!GR_PUSH(arena, corridor, arcs[at]))
            return false;
    }
    return true;
}

grotto_status gr_take_shortcuts(gr_nav_map *map, const gr_nav_corners *corners, gr_arena *arena,
                                gr_nav_corridor *corridor) {
    gr_nav_corridor shorter = {0}, walks[2] = {0}; // the best so far, and the one being tried
    bool complete = GR_PUSH(arena, &shorter, corridor->items[0]);
    for (uint32_t from = 0, to = 1; complete && to < corners->count; from = to++) {
        const gr_nav_place start = inside(map, corridor, corners->items[from]);
        const gr_nav_arc *arcs = corridor->items + corners->items[from].arc + 1;
        uint32_t count = corners->items[to].arc - corners->items[from].arc;
        for (uint32_t next = to + 1, best = 0; next < corners->count && next <= to + LOOKAHEAD; next++) {
            bool arrives = false;
            GR_TRY(
                walk_straight(map, start, inside(map, corridor, corners->items[next]), arena, &walks[!best], &arrives));
            if (!arrives)
                continue;
            best = !best;
            to = next;
            arcs = walks[best].items;
            count = walks[best].count;
        }
        complete = append(&shorter, arcs, count, arena);
    }
    const gr_nav_arc end = corridor->items[corridor->count - 1];
    // A walk ends in the last node, but not with the point in it.
    if (!complete ||
        ((shorter.count < 2 || shorter.items[shorter.count - 2].to != end.to) && !GR_PUSH(arena, &shorter, end)))
        return gr_no_memory(map->source.job->error);
    *corridor = shorter;
    return GROTTO_OK;
}
