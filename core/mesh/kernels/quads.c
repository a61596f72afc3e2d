// Splits the quads of a dual mesh along their shorter diagonal, or along the other where that one would fold them.
#include "mesh/edges.h"
#include "mesh/kernels/kernels.h"
#include "mesh/kernels/lanes.h"

// The four vertices round each lane's edge, anticlockwise about it: their indices, and their gr_cell_entry places.
typedef struct wide_quads {
    gr_wi vertices[4], places[4];
    gr_wi bridged; // set if the polygon may have a bridge, and so more than four corners
} wide_quads;

GR_INLINE gr_wi pick(gr_wi mask, gr_wi if_set, gr_wi if_clear) {
    return (gr_wi)gr_select(mask, (gr_wf)if_set, (gr_wf)if_clear);
}

static __attribute__((noinline)) void follow_links(const gr_dual *dual, gr_wi keys, uint32_t linked,
                                                   wide_quads *quads) {
    for (; linked; linked &= linked - 1) {
        const int lane = __builtin_ctz(linked);
        int crossed_twice = 0;
        for (int turn = 0; turn < 4; turn++) {
            const int edge = gr_edge_around(keys[lane] & 3, turn);
            const gr_dual_cell cell = gr_dual_cell_at(dual, ((uint32_t)keys[lane] - gr_edge_key(0, edge)) / 4);
            const int16_t *position = dual->mesh.positions[gr_dual_vertex(cell, edge)];
            quads->vertices[turn][lane] = (int32_t)gr_dual_vertex(cell, edge);
            quads->places[turn][lane] = (position[0] & 255) | (position[2] & 255) << 8 | (position[1] & 255) << 16;
            crossed_twice += cell.crossed_twice && (cell.crossed_twice & gr_edge_faces(edge));
        }
        quads->bridged[lane] = -(crossed_twice > 1);
    }
}

GR_INLINE void find_vertices(const gr_dual *dual, gr_wi keys, wide_quads *quads) {
    const int size = sizeof *dual->cell_at;
    const gr_wi own = (keys >> 2) * size, along = keys & 3;
    const gr_wi u = gr_by_axis(along, size * GR_SIDE, size * GR_SIDE * GR_SIDE, size);
    const gr_wi v = gr_by_axis(along, size * GR_SIDE * GR_SIDE, size, size * GR_SIDE);
    const gr_wi cells[4] = {own - u - v, own - v, own, own - u};
    gr_wi sheets = {0};
#pragma GCC unroll 4
    for (int turn = 0; turn < 4; turn++) {
        gr_offsets offsets;
        gr_set_offsets(&offsets, cells[turn]);
        const gr_word_pairs entry = gr_gather_pairs(dual->cell_at, &offsets);
        quads->places[turn] = entry.first;
        quads->vertices[turn] = entry.second >> 1;
        sheets |= entry.second;
    }
    quads->bridged = (gr_wi){0};
    const uint32_t linked = gr_mask_bits((gr_wi)((gr_wu)sheets << 31) >> 31);
    if (linked)
        follow_links(dual, keys, linked, quads);
}

// The corners in lattice steps from the edge's lower sample: along the edge, then on the next two axes. They are whole
// numbers, so small that an area is exact in floats.
GR_INLINE void find_corners(const wide_quads *quads, gr_wi along, gr_wf corners[4][3]) {
    const gr_wi shifts[3] = {gr_by_axis(along, 0, 16, 8), gr_by_axis(along, 16, 8, 0), gr_by_axis(along, 8, 0, 16)};
#pragma GCC unroll 4
    for (int turn = 0; turn < 4; turn++) {
        const int edge = gr_edge_around(0, turn), behind[3] = {0, edge & 1, edge >> 1};
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++) {
            const gr_wi place = quads->places[turn] >> shifts[axis];
            corners[turn][axis] = gr_to_float(behind[axis] ? place | -GR_SUBCELLS : place & (GR_SUBCELLS - 1));
        }
    }
}

// Whether a triangle has area and the right winding, as seen along the edge. If `strict`, its plane must also pass
// between the edge's two samples: it then stays in a space that belongs to this edge alone, and cuts no other triangle
// (Ju and Udeshi, "Intersection-free contouring on an octree grid", 2006).
GR_INLINE gr_wi is_sound(const gr_wf a[3], const gr_wf b[3], const gr_wf c[3], bool strict) {
    const gr_wf ab = a[1] * b[2] - a[2] * b[1], bc = b[1] * c[2] - b[2] * c[1], ca = -(a[1] * c[2] - a[2] * c[1]);
    const gr_wf area = ab + bc + ca;
    if (!strict)
        return area > 0;
    const gr_wi volume =
        gr_truncate(ab) * gr_truncate(c[0]) + gr_truncate(bc) * gr_truncate(a[0]) + gr_truncate(ca) * gr_truncate(b[0]);
    return (volume > 0) & (volume < gr_truncate(area) * GR_SUBCELLS);
}

GR_INLINE gr_wf squared_distance(const gr_wf a[3], const gr_wf b[3]) {
    return (a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1]) + (a[2] - b[2]) * (a[2] - b[2]);
}

// Writes the two triangles of each quad, and returns a bit for each quad whose triangles are sound.
GR_INLINE uint32_t split(const wide_quads *quads, gr_wi along, gr_wi flipped, bool strict, uint32_t *indices) {
    gr_wf at[4][3];
    find_corners(quads, along, at);
    const gr_wi even = is_sound(at[0], at[1], at[2], strict) & is_sound(at[0], at[2], at[3], strict);
    const gr_wi odd = is_sound(at[1], at[2], at[3], strict) & is_sound(at[0], at[1], at[3], strict);
    const gr_wi turned = odd & (~even | (squared_distance(at[1], at[3]) < squared_distance(at[0], at[2])));
    gr_wi ring[4];
    for (int turn = 0; turn < 4; turn++)
        ring[turn] = pick(turned, quads->vertices[(turn + 1) % 4], quads->vertices[turn]);
    const gr_wi right = pick(flipped, ring[3], ring[1]), left = pick(flipped, ring[1], ring[3]);
#pragma GCC unroll 2
    for (int half = 0; half < 2; half++, indices += (ptrdiff_t)3 * GR_LANES)
        gr_store_triples(indices, (gr_wf)gr_interleave(ring[0], ring[0], half),
                         (gr_wf)gr_interleave(right, ring[2], half), (gr_wf)gr_interleave(ring[2], left, half));
    return gr_mask_bits((even | odd) & ~quads->bridged);
}

GR_INLINE uint32_t split_all(uint32_t *keys, uint32_t count, gr_dual *dual, bool strict) {
    uint32_t(*quads)[6] = (uint32_t(*)[6])dual->mesh.indices, left_over = 0;
    for (uint32_t first = 0; first < count; first += GR_LANES) {
        const gr_wi some = gr_load_keys(keys + first, count - first);
        wide_quads wide;
        find_vertices(dual, some & INT32_MAX, &wide);
        const uint32_t sound = split(&wide, some & 3, some >> 31, strict, *quads);
        uint32_t kept = sound == gr_first_lanes(GR_LANES) ? GR_LANES : 0;
        for (uint32_t lane = kept; lane < GR_LANES && first + lane < count; lane++) {
            memmove(quads[kept], quads[lane], sizeof *quads);
            keys[left_over] = keys[first + lane] & INT32_MAX;
            kept += sound >> lane & 1;
            left_over += ~sound >> lane & 1;
        }
        quads += kept;
    }
    dual->mesh.triangle_count = 2 * (count - left_over);
    return left_over;
}

// A mean of crossings keeps near the wall. Only a vertex that may be anywhere in its cell needs the strict test.
uint32_t GR_KERNEL(gr_split_quads)(uint32_t *keys, uint32_t count, gr_dual *dual) {
    return dual->hermite.crossings ? split_all(keys, count, dual, true) : split_all(keys, count, dual, false);
}
