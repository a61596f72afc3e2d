// The point of a cell that is nearest to a set of planes: the quadratic error function of Dual Contouring.
#pragma once

#include "base/vec.h"

// Places are measured from an anchor inside the cell, which is the answer in any direction that the planes leave free.
// All zeros holds no plane.
typedef struct gr_qef {
    gr_vec3 rows[3]; // the sum of each normal's outer product
    gr_vec3 pull;    // the sum of each normal times its plane's distance
} gr_qef;

static inline void gr_qef_add(gr_qef *qef, gr_vec3 point, gr_vec3 normal) {
    qef->rows[0] = gr_add(qef->rows[0], gr_scale(normal, normal.x));
    qef->rows[1] = gr_add(qef->rows[1], gr_scale(normal, normal.y));
    qef->rows[2] = gr_add(qef->rows[2], gr_scale(normal, normal.z));
    qef->pull = gr_add(qef->pull, gr_scale(normal, gr_dot(normal, point)));
}

gr_vec3 gr_qef_solve(gr_qef qef, gr_box cell);
