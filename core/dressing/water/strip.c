#include "dressing/water/strip.h"

enum {
    MOST_CORNERS = 3 + 6, // each face of the chunk may add one
    SHARED_STEPS = 16,    // in a level 0 cell: the places that vertices can have up to level 4
};

typedef struct polygon {
    gr_strip_point corners[MOST_CORNERS];
    int count;
} polygon;

static gr_strip_point mix_points(const gr_strip_point *a, const gr_strip_point *b, double share) {
    return (gr_strip_point){gr_mix(a->at, b->at, share),
                            gr_mix(a->normal, b->normal, share),
                            gr_mix(a->flow, b->flow, share),
                            {gr_lerp(a->look.depth, b->look.depth, share), gr_lerp(a->look.foam, b->look.foam, share),
                             gr_lerp(a->look.fade, b->look.fade, share)}};
}

// Keeps what is past `limit` on an axis, in the direction `way` (Sutherland and Hodgman 1974).
static void clip(polygon *shape, int axis, double limit, double way) {
    polygon kept;
    kept.count = 0;
    for (int at = 0; at < shape->count && kept.count + 2 <= MOST_CORNERS; at++) {
        const gr_strip_point *from = &shape->corners[at], *to = &shape->corners[(at + 1) % shape->count];
        const double first = gr_axis(from->at, axis) - limit, second = gr_axis(to->at, axis) - limit;
        if ((first >= 0) == (way > 0))
            kept.corners[kept.count++] = *from;
        // Always from the lower end, so that both triangles of an edge, and both chunks, round alike.
        if ((first >= 0) != (second >= 0))
            kept.corners[kept.count++] = first < 0 ? mix_points(from, to, first / (first - second))
                                                   : mix_points(to, from, second / (second - first));
    }
    shape->count = kept.count;
    memcpy(shape->corners, kept.corners, (size_t)kept.count * sizeof *kept.corners);
}

static grotto_chunk_key lattice_place(const gr_water_maker *maker, gr_vec3 point) {
    const double shared = maker->dressing->spec->voxel_size / SHARED_STEPS;
    const gr_vec3 snapped = gr_snapped(gr_sub(point, maker->box.min), shared);
    const gr_vec3 steps = gr_snapped(gr_scale(snapped, GR_SUBCELLS / maker->cell), 1);
    return (grotto_chunk_key){0, (int32_t)steps.x, (int32_t)steps.y, (int32_t)steps.z};
}

static uint32_t vertex_of(gr_strip *strip, const gr_strip_point *point, grotto_chunk_key place) {
    gr_water_maker *maker = strip->maker;
    const uint32_t known = gr_key_map_get(&strip->vertices, place);
    if (known)
        return known - 1;
    const gr_vec3 normal = gr_normalize(point->normal);
    gr_water_vertex vertex = {{(int16_t)place.x, (int16_t)place.y, (int16_t)place.z},
                              {(float)normal.x, (float)normal.y, (float)normal.z},
                              .flow = {(float)point->flow.x, (float)point->flow.z}};
    gr_colour_water(strip->fluid, point->look, vertex.colour);
    const uint32_t index = gr_add_water_vertex(maker, strip->fluid.liquid, vertex);
    maker->out_of_memory |= !gr_key_map_add(&strip->vertices, maker->job->scratch, place, index + 1);
    maker->surfaces[strip->fluid.liquid].flows = true;
    return index;
}

static void add_triangle(gr_strip *strip, const gr_strip_point *a, const gr_strip_point *b, const gr_strip_point *c) {
    gr_box kept = strip->maker->box;
    kept.min.y = gr_max(kept.min.y, strip->maker->dressing->water_level);
    const gr_box box = gr_triangle_box((gr_vec3[]){a->at, b->at, c->at});
    if (gr_box_is_empty(kept) || !gr_boxes_overlap(box, kept))
        return;
    polygon shape;
    shape.count = 3;
    memcpy(shape.corners, (gr_strip_point[]){*a, *b, *c}, 3 * sizeof *a);
    for (int axis = 0; axis < 3; axis++) {
        if (gr_axis(box.min, axis) < gr_axis(kept.min, axis))
            clip(&shape, axis, gr_axis(kept.min, axis), 1);
        if (gr_axis(box.max, axis) >= gr_axis(kept.max, axis))
            clip(&shape, axis, gr_axis(kept.max, axis), -1);
    }
    grotto_chunk_key places[MOST_CORNERS];
    for (int at = 0; at < shape.count; at++)
        places[at] = lattice_place(strip->maker, shape.corners[at].at);
    for (int at = 2; at < shape.count; at++) {
        if (!gr_compare_keys(places[0], places[at - 1]) || !gr_compare_keys(places[0], places[at]) ||
            !gr_compare_keys(places[at - 1], places[at]))
            continue;
        const uint32_t first = vertex_of(strip, &shape.corners[0], places[0]);
        const uint32_t second = vertex_of(strip, &shape.corners[at - 1], places[at - 1]);
        gr_add_water_triangle(strip->maker, strip->fluid.liquid, first, second,
                              vertex_of(strip, &shape.corners[at], places[at]));
    }
}

void gr_join_rows(gr_strip *strip, const gr_strip_row *upstream, const gr_strip_row *downstream) {
    for (int at = 0; at + 1 < GR_STRIP_COLUMNS; at++) {
        const gr_strip_point *near = &upstream->points[at], *far = &downstream->points[at];
        add_triangle(strip, near, near + 1, far);
        add_triangle(strip, near + 1, far + 1, far);
    }
}
