// Splits the quads of a dual mesh along their shorter diagonal, or along the other where that one would fold them.
#include "mesh/kernels/kernels.h"
#include "mesh/kernels/lanes.h"

// Corners go anticlockwise about the edge. They are measured from its lower sample: along it, then on the next two
// axes.
typedef struct wide_quads {
    gr_wi vertices[4], corners[4][3];
    gr_wi bridged; // or may be
} wide_quads;

GR_INLINE gr_wi pick(gr_wi mask, gr_wi if_set, gr_wi if_clear) {
    return (gr_wi)gr_select(mask, (gr_wf)if_set, (gr_wf)if_clear);
}

GR_INLINE void find_vertices(const gr_dual *dual, gr_wi keys, wide_quads *quads) {
    const gr_wi sample = keys >> 2, along = keys & 3;
    const gr_wi u = gr_wide_stride(along == 2, along == 0), v = gr_wide_stride(along == 1, along == 2);
    const gr_wi cells[4] = {sample - u - v, sample - v, sample, sample - u};
    gr_wi entries = {0};
#pragma GCC unroll 4
    for (int turn = 0; turn < 4; turn++) {
        const gr_wi cell = cells[turn], entry = GR_BY_LANE(gr_wi, (int32_t)dual->cell_at[cell[lane]]);
        quads->vertices[turn] = entry >> 1;
        entries |= entry;
    }
    quads->bridged = (gr_wi){0};
    for (uint32_t linked = gr_mask_bits((entries & 1) != 0); linked; linked &= linked - 1) {
        const int lane = __builtin_ctz(linked);
        int twice_met = 0;
        for (int turn = 0; turn < 4; turn++) {
            const gr_dual_cell cell = gr_dual_cell_at(dual, (size_t)cells[turn][lane]);
            const int edge = gr_edge_around(along[lane], turn);
            quads->vertices[turn][lane] = (int32_t)gr_dual_vertex(cell, edge);
            twice_met += (cell.twice_met & gr_edge_faces(edge)) != 0;
        }
        quads->bridged[lane] = -(twice_met > 1);
    }
}

GR_INLINE int32_t read_pair(const int16_t *pair) {
    int32_t word = 0;
    memcpy(&word, pair, sizeof word);
    return word;
}

// A vertex is strictly inside its cell, so its lowest byte on each axis is its place there.
GR_INLINE void find_corners(const gr_mesh *mesh, gr_wi along, wide_quads *quads) {
#pragma GCC unroll 4
    for (int turn = 0; turn < 4; turn++) {
        const gr_wi vertex = quads->vertices[turn];
        const gr_wi xy = GR_BY_LANE(gr_wi, read_pair(&mesh->positions[vertex[lane]][0]));
        const gr_wi x = xy & 255, y = xy >> 16 & 255;
        const gr_wi z = GR_BY_LANE(gr_wi, read_pair(&mesh->positions[vertex[lane]][2])) & 255;
        const int edge = gr_edge_around(0, turn);
        quads->corners[turn][0] = pick(along == 0, x, pick(along == 1, y, z));
        quads->corners[turn][1] = pick(along == 0, y, pick(along == 1, z, x)) - (edge & 1) * GR_SUBCELLS;
        quads->corners[turn][2] = pick(along == 0, z, pick(along == 1, x, y)) - (edge >> 1) * GR_SUBCELLS;
    }
}

// Whether a triangle is the right way up as seen along the edge, which also gives it area. Strictly, whether it has the
// edge's two samples on opposite sides: it then stays in a space that belongs to this edge alone, and cuts no other
// (Ju and Udeshi, "Intersection-free contouring on an octree grid", 2006).
GR_INLINE gr_wi is_sound(const gr_wi a[3], const gr_wi b[3], const gr_wi c[3], bool strict) {
    const gr_wi ab = a[1] * b[2] - a[2] * b[1], bc = b[1] * c[2] - b[2] * c[1], ca = c[1] * a[2] - c[2] * a[1];
    const gr_wi area = ab + bc + ca;
    if (!strict)
        return area > 0;
    const gr_wi volume = ab * c[0] + bc * a[0] + ca * b[0];
    return (volume > 0) & (volume < area * GR_SUBCELLS);
}

GR_INLINE gr_wi squared_distance(const gr_wi a[3], const gr_wi b[3]) {
    return (a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1]) + (a[2] - b[2]) * (a[2] - b[2]);
}

// A mean of crossings keeps near the wall. Only a vertex that may be anywhere in its cell needs the strict test.
uint32_t GR_KERNEL(gr_split_quads)(const float *samples, uint32_t *keys, uint32_t count, gr_dual *dual) {
    const bool strict = dual->hermite.crossings != NULL;
    uint32_t *index = dual->mesh.indices, left_over = 0;
    for (uint32_t first = 0; first < count; first += GR_LANES) {
        const gr_wi some = gr_load_keys(keys + first, count - first);
        wide_quads quads;
        find_vertices(dual, some, &quads);
        find_corners(&dual->mesh, some & 3, &quads);
        gr_wi(*at)[3] = quads.corners;
        const gr_wi even = is_sound(at[0], at[1], at[2], strict) & is_sound(at[0], at[2], at[3], strict);
        const gr_wi odd = is_sound(at[1], at[2], at[3], strict) & is_sound(at[1], at[3], at[0], strict);
        const gr_wi turned = odd & (~even | (squared_distance(at[1], at[3]) < squared_distance(at[0], at[2])));
        const gr_wi flipped = GR_BY_LANE(gr_wf, samples[some[lane] >> 2]) > 0;
        gr_wi ring[4];
        for (int turn = 0; turn < 4; turn++)
            ring[turn] = pick(turned, quads.vertices[(turn + 1) % 4], quads.vertices[turn]);
        const gr_wi right = pick(flipped, ring[3], ring[1]), left = pick(flipped, ring[1], ring[3]);
        const uint32_t present = gr_first_lanes(count - first), split = gr_mask_bits((even | odd) & ~quads.bridged);
#pragma GCC unroll 8
        for (uint32_t lane = 0; lane < GR_LANES; lane++) {
            if ((present & split) >> lane & 1) {
                index[0] = index[3] = (uint32_t)ring[0][lane];
                index[1] = (uint32_t)right[lane];
                index[2] = index[4] = (uint32_t)ring[2][lane];
                index[5] = (uint32_t)left[lane];
                index += 6;
            }
        }
        for (uint32_t rest = present & ~split; rest; rest &= rest - 1)
            keys[left_over++] = (uint32_t)some[__builtin_ctz(rest)];
    }
    dual->mesh.triangle_count = 2 * (count - left_over);
    return left_over;
}
