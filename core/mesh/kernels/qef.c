// The vertices of Dual Contouring: the point of a cell that is nearest to the planes of its crossings.
//
// The quadratic error function is solved by iterated Tikhonov regularisation. A weak spring holds the point to its last
// place, starting at the mean of the crossings, so the system is never singular. A direction that the planes fix is
// solved all but exactly in a few rounds and one that they barely fix hardly moves, with no threshold between the two
// at which a vertex would jump.
#include "mesh/crossing.h"
#include "mesh/kernels/kernels.h"
#include "mesh/kernels/lanes.h"

static const float SPRING = 0.08F, PIN = 1e4F; // weights in the error function, where each plane's is 1

enum {
    ROUNDS = 3,
};

// The normal equations of the quadratic error function: rows . point = pull.
typedef struct qef {
    gr_wide_vec3 rows[3], pull;
} qef;

// Sums over a sheet's crossings. Positions are in cells, from its cell's corner.
typedef struct sums {
    qef planes;
    gr_wide_vec3 points, faceted_points, normals; // faceted: moved as `smoothness` asks
    gr_wf count, smoothness;
    gr_wi differs, is_between; // some normal is of another face than the first; and some is of neither
    gr_wide_vec3 first_normal;
} sums;

// Takes the lowest edge out of `edges`. A lane that has none left must be given a crossing of all zeros. The lanes'
// `numbers` are GR_EDGES apart.
GR_INLINE void add_crossing(const gr_mesh_input *input, const gr_crossing *crossings, const uint32_t *numbers,
                            gr_wi *edges, bool is_first, sums *sum) {
    static const int32_t FAR_EDGES[3] = {0xAC0, 0xC0A, 0x0AC}; // by axis, a bit for each edge that lies at 1 on it
    const gr_wi edge = *edges & -*edges, present = edge != 0;
    *edges ^= edge;
    const float *from[GR_LANES];
#pragma GCC unroll 16
    for (size_t lane = 0; lane < GR_LANES; lane++)
        from[lane] = &crossings[numbers[lane * GR_EDGES]].share;
    gr_wf found[4];
    gr_load_fours(from, found);
    const gr_wf share = found[0];
    const gr_wide_vec3 normal = {{found[1], found[2], found[3]}};
    gr_wf smoothness = gr_wf_all(1);
    if (input->smoothness < 1)
        for (size_t lane = 0; lane < GR_LANES; lane++)
            smoothness[lane] = gr_edge_smoothness(input, gr_index_of(crossings[numbers[lane * GR_EDGES]].at),
                                                  crossings[numbers[lane * GR_EDGES]].axis);
    gr_wide_vec3 point;
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        const gr_wi along = (edge & 15 << 4 * axis) != 0;
        const gr_wf across = gr_only_where((edge & FAR_EDGES[axis]) != 0, gr_wf_all(1));
        point.on[axis] = gr_select(along, share, across);
        sum->points.on[axis] += point.on[axis];
        sum->faceted_points.on[axis] += gr_select(along, gr_wide_towards_middle(share, smoothness), across);
        sum->normals.on[axis] += normal.on[axis];
    }
    const gr_wf distance = gr_wide_dot(normal, point);
#pragma GCC unroll 3
    for (int row = 0; row < 3; row++) {
        for (int column = row; column < 3; column++)
            sum->planes.rows[row].on[column] += normal.on[row] * normal.on[column];
        sum->planes.pull.on[row] += normal.on[row] * distance;
    }
    sum->count += gr_only_where(present, gr_wf_all(1));
    sum->smoothness += gr_only_where(present, smoothness);
    if (is_first)
        sum->first_normal = normal;
    const gr_wf agreement = gr_wide_dot(normal, sum->first_normal);
    sum->differs |= present & (agreement <= gr_two_faces);
    sum->is_between |= (agreement > gr_two_faces) & (agreement < gr_one_face);
}

GR_INLINE gr_wide_vec3 cross(gr_wide_vec3 a, gr_wide_vec3 b) {
    return (gr_wide_vec3){{a.on[1] * b.on[2] - a.on[2] * b.on[1], a.on[2] * b.on[0] - a.on[0] * b.on[2],
                           a.on[0] * b.on[1] - a.on[1] * b.on[0]}};
}

GR_INLINE gr_wide_vec3 relax(const qef *system) {
    const gr_wide_vec3 *rows = system->rows;
    const gr_wide_vec3 adjugate[3] = {cross(rows[1], rows[2]), cross(rows[2], rows[0]), cross(rows[0], rows[1])};
    const gr_wf scale = 1 / gr_wide_dot(rows[0], adjugate[0]);
    gr_wide_vec3 point = {0};
    for (int round = 0; round < ROUNDS; round++) {
        gr_wide_vec3 pull;
        for (int axis = 0; axis < 3; axis++)
            pull.on[axis] = system->pull.on[axis] + point.on[axis] * SPRING;
        for (int axis = 0; axis < 3; axis++)
            point.on[axis] = gr_wide_dot(adjugate[axis], pull) * scale;
    }
    return point;
}

// Returns the offset from the mean to the best point inside the cell. Clamping alone would lift a point off its planes,
// so one that falls outside is pinned to the face that it is farthest beyond, and solved again.
GR_INLINE gr_wide_vec3 solve(qef system, gr_wide_vec3 mean) {
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < row; column++)
            system.rows[row].on[column] = system.rows[column].on[row];
        system.pull.on[row] -= gr_wide_dot(system.rows[row], mean);
        system.rows[row].on[row] += SPRING;
    }
    for (int pins = 0;; pins++) {
        const gr_wide_vec3 point = relax(&system);
        gr_wide_vec3 inside, beyond;
        for (int axis = 0; axis < 3; axis++) {
            inside.on[axis] = gr_wmin(gr_wmax(point.on[axis], -mean.on[axis]), 1 - mean.on[axis]);
            beyond.on[axis] = gr_wabs(point.on[axis] - inside.on[axis]);
        }
        const gr_wf farthest = gr_wmax(gr_wmax(beyond.on[0], beyond.on[1]), gr_wmax(beyond.on[2], gr_wf_all(1e-3F)));
        if (pins == 2 || !gr_any(farthest > 1e-3F))
            return inside;
        for (int axis = 0; axis < 3; axis++) {
            const gr_wi pinned = (beyond.on[axis] == farthest) & (farthest > 1e-3F);
            system.rows[axis].on[axis] += gr_only_where(pinned, gr_wf_all(PIN));
            system.pull.on[axis] += gr_only_where(pinned, inside.on[axis] * PIN);
        }
    }
}

GR_INLINE void sum_crossings(const gr_mesh_input *input, const gr_hermite *hermite, uint32_t first, gr_wi edges,
                             sums *sum) {
    for (uint32_t taken = 0; gr_any(edges != 0); taken++)
        add_crossing(input, hermite->crossings, (const uint32_t *)hermite->numbers + (size_t)first * GR_EDGES + taken,
                     &edges, taken == 0, sum);
}

void GR_KERNEL(gr_solve_qefs)(const gr_mesh_input *input, const gr_sheet *sheets, gr_hermite *hermite,
                              const gr_mesh *mesh) {
    for (uint32_t first = 0; first < mesh->vertex_count; first += GR_LANES) {
        const gr_word_pairs words = gr_load_pairs(sheets + first);
        const gr_wi edges = words.second & UINT16_MAX, keep_at_mean = words.second >> 16;
        sums sum = {0};
        sum_crossings(input, hermite, first, edges, &sum);

        const gr_wf scale = 1 / sum.count;
        const gr_wf sharpness = gr_only_where(keep_at_mean == 0, sum.smoothness * scale);
        gr_wide_vec3 mean, place;
        for (int axis = 0; axis < 3; axis++)
            mean.on[axis] = sum.points.on[axis] * scale;
        const gr_wide_vec3 offset = solve(sum.planes, mean);
        for (int axis = 0; axis < 3; axis++)
            place.on[axis] = sum.faceted_points.on[axis] * scale + offset.on[axis] * sharpness;
        gr_store_sheets(words.first, place, sum.normals, first, mesh);
        for (uint32_t left = gr_mask_bits(sum.differs & ~sum.is_between & (keep_at_mean == 0)); left; left &= left - 1)
            hermite->creased[hermite->creased_count++] = first + (uint32_t)__builtin_ctz(left);
    }
}
