// Iterated Tikhonov regularisation: a weak spring holds the point to its last place, starting at the anchor. The system
// is then never singular. A direction that the planes fix is solved all but exactly in a few rounds, and one that they
// barely fix hardly moves, with no threshold between the two at which a vertex would jump.
#include "mesh/qef.h"

static const double SPRING = 0.08; // against a plane's 1
static const double PIN = 1e4;
static const int ROUNDS = 3;

static gr_vec3 unit_axis(int axis) {
    return (gr_vec3){axis == 0, axis == 1, axis == 2};
}

static gr_vec3 relax(const gr_qef *qef) {
    gr_vec3 a = qef->rows[0], b = qef->rows[1], c = qef->rows[2], point = {0};
    a.x += SPRING;
    b.y += SPRING;
    c.z += SPRING;
    const gr_vec3 adjugate[3] = {gr_cross(b, c), gr_cross(c, a), gr_cross(a, b)};
    const double scale = 1 / gr_dot(a, adjugate[0]);
    for (int round = 0; round < ROUNDS; round++) {
        const gr_vec3 pull = gr_add(qef->pull, gr_scale(point, SPRING));
        point =
            gr_scale((gr_vec3){gr_dot(adjugate[0], pull), gr_dot(adjugate[1], pull), gr_dot(adjugate[2], pull)}, scale);
    }
    return point;
}

// Clamping alone would lift the point off its planes. It is pinned to the face that it is farthest beyond, and solved
// again in that face.
gr_vec3 gr_qef_solve(gr_qef qef, gr_box cell) {
    for (int pins = 0;; pins++) {
        const gr_vec3 point = relax(&qef), inside = gr_box_nearest(cell, point), beyond = gr_sub(point, inside);
        int axis = fabs(beyond.y) > fabs(beyond.x);
        axis = fabs(beyond.z) > fabs(gr_axis(beyond, axis)) ? 2 : axis;
        if (pins == 2 || fabs(gr_axis(beyond, axis)) < 1e-3)
            return inside;
        qef.rows[axis] = gr_add(qef.rows[axis], gr_scale(unit_axis(axis), PIN));
        qef.pull = gr_add(qef.pull, gr_scale(unit_axis(axis), PIN * gr_axis(inside, axis)));
    }
}
