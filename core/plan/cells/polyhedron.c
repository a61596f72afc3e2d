// Each face is a large square on its plane, clipped by all the other planes (Sutherland and Hodgman 1974).
#include "plan/cells/polyhedron.h"

enum {
    MOST_SIDES = 32,
    NEAR_PLANES = 26, // after so many a face is small, and most other planes are too far off to cut it
};

typedef struct polygon {
    gr_vec3 corners[MOST_SIDES];
    uint32_t count;
} polygon;

static void clip(const polygon *whole, gr_half_space plane, polygon *kept) {
    kept->count = 0;
    gr_vec3 last = whole->corners[whole->count - 1];
    double last_out = gr_dot(last, plane.normal) - plane.limit;
    for (uint32_t at = 0; at < whole->count && kept->count + 2 <= MOST_SIDES; at++) {
        const gr_vec3 next = whole->corners[at];
        const double out = gr_dot(next, plane.normal) - plane.limit;
        if ((out > 0) != (last_out > 0))
            kept->corners[kept->count++] = gr_mix(last, next, last_out / (last_out - out));
        if (out <= 0)
            kept->corners[kept->count++] = next;
        last = next;
        last_out = out;
    }
}

static void lay_square(gr_half_space plane, double reach, polygon *square) {
    const gr_vec3 other = fabs(plane.normal.y) < 0.7 ? (gr_vec3){0, 1, 0} : (gr_vec3){1, 0, 0};
    const gr_vec3 across = gr_scale(gr_normalize(gr_cross(plane.normal, other)), 1.5 * reach);
    const gr_vec3 along = gr_cross(plane.normal, across), middle = gr_scale(plane.normal, plane.limit);
    square->count = 4;
    for (int at = 0; at < 4; at++)
        square->corners[at] = gr_add(middle, gr_scale(at % 2 ? along : across, at < 2 ? 1 : -1));
}

// From the origin, with a little more for rounding.
static double radius_of(const polygon *face) {
    double most = 0;
    for (uint32_t at = 0; at < face->count; at++)
        most = gr_max(most, gr_dot(face->corners[at], face->corners[at]));
    return 1.001 * sqrt(most);
}

void gr_close_polyhedron(gr_polyhedron *solid, double reach) {
    bool is_face[GR_MOST_PLANES];
    solid->corner_count = 0;
    for (uint32_t own = 0; own < solid->plane_count; own++) {
        polygon turns[2], *face = &turns[0];
        lay_square(solid->planes[own], reach, face);
        double radius = INFINITY;
        for (uint32_t other = 0; other < solid->plane_count && face->count; other++) {
            radius = other == NEAR_PLANES ? radius_of(face) : radius;
            if (other == own || solid->planes[other].limit > radius)
                continue;
            polygon *kept = &turns[face == turns];
            clip(face, solid->planes[other], kept);
            face = kept;
        }
        is_face[own] = face->count > 0;
        for (uint32_t at = 0; at < face->count && solid->corner_count < GR_MOST_CORNERS; at++)
            solid->corners[solid->corner_count++] = face->corners[at];
    }
    uint32_t kept = 0;
    for (uint32_t at = 0; at < solid->plane_count; at++)
        if (is_face[at])
            solid->planes[kept++] = solid->planes[at];
    solid->plane_count = kept;
}
