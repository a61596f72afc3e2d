// A round of Newton's method on the field, kept inside a bracket, with the gradient by forward differences.
#include "base/gather.h"
#include "field/kernels/kernels.h"

enum {
    POINTS = GR_PROBE_POINTS,
    NUDGE = 3, // the offset for the gradient, in 1/256 of a cell: small enough to stay on one face of a box
};

// The search stops after a Newton step this short, in 1/256 of the edge. Natural rock is smooth over a longer one than
// a solid, which has sharp corners.
static const float last_natural_step = 48, last_solid_step = 3;

GR_INLINE gr_wf interpolated(const gr_brackets *edges, int at) {
    const gr_wf start = gr_wf_load(edges->ends[0] + at), value = gr_wf_load(edges->values[0] + at);
    return start + (gr_wf_load(edges->ends[1] + at) - start) * value / (value - gr_wf_load(edges->values[1] + at));
}

void GR_KERNEL(gr_place_probes)(gr_brackets *restrict edges, int count, gr_place origin, int32_t lod,
                                gr_batch *restrict batch) {
    const uint32_t origins[3] = {origin.x, origin.y, origin.z};
    int32_t *const rows[3] = {batch->x, batch->y, batch->z};
    for (int at = 0; at < count; at += GR_LANES) {
        const gr_wi words = gr_wi_load(edges->edges + at), given = gr_wi_load(edges->tried + at);
        const gr_wi tried =
            (gr_wi)gr_select(given == GR_UNTRIED, (gr_wf)gr_truncate(interpolated(edges, at) + 0.5F), (gr_wf)given);
        memcpy(edges->tried + at, &tried, sizeof tried);
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++) {
            const gr_wi sample = (gr_wi)((gr_wu)words << (24 - 8 * axis)) >> 24;
            const gr_wi place =
                (gr_wi)(((gr_wu)(sample * GR_SUBCELLS + (tried & (words >> 24 == axis))) << lod) + origins[axis]);
            const gr_wi nudged = (gr_wi)((gr_wu)place + ((uint32_t)NUDGE << lod));
#pragma GCC unroll 4
            for (int quarter = 0; quarter < POINTS; quarter++) {
                const gr_wi even = gr_interleave(place, axis == 1 ? nudged : place, quarter / 2);
                const gr_wi odd = gr_interleave(axis == 0 ? nudged : place, axis == 2 ? nudged : place, quarter / 2);
                const gr_wi points = gr_interleave(even, odd, quarter % 2);
                memcpy(&rows[axis][POINTS * at + quarter * GR_LANES], &points, sizeof points);
            }
        }
    }
}

// For each edge, the value at the place tried and at a nudge along each axis.
GR_INLINE void load_points(const float *values, gr_wf points[POINTS]) {
    const gr_word_pairs low = gr_load_pairs(values), high = gr_load_pairs(values + (ptrdiff_t)2 * GR_LANES);
    const gr_word_pairs even = gr_split_pairs(low.first, high.first), odd = gr_split_pairs(low.second, high.second);
    points[0] = (gr_wf)even.first;
    points[1] = (gr_wf)odd.first;
    points[2] = (gr_wf)even.second;
    points[3] = (gr_wf)odd.second;
}

// Returns a mask of the edges whose value rises towards their air.
GR_INLINE gr_wi narrow(gr_brackets *edges, int at, gr_wf tried, gr_wf value, gr_wf *along) {
    const gr_wi is_last = (value > 0) ^ (gr_wf_load(edges->values[0] + at) > 0);
    for (int end = 0; end < 2; end++) {
        const gr_wi moves = end ? is_last : ~is_last;
        gr_wf_store(edges->ends[end] + at, gr_select(moves, tried, gr_wf_load(edges->ends[end] + at)));
        gr_wf_store(edges->values[end] + at, gr_select(moves, value, gr_wf_load(edges->values[end] + at)));
    }
    const gr_wf towards_air = gr_select(gr_wf_load(edges->values[1] + at) > 0, gr_wf_all(1), gr_wf_all(-1));
    const gr_wi rises = *along * towards_air > 0;
    // At a crease or an island's edge, all that is known is which way the air lies.
    *along = gr_select(rises, *along, towards_air * (gr_wabs(*along) + 1e-3F));
    return rises;
}

uint32_t GR_KERNEL(gr_refine_brackets)(gr_brackets *edges, int count, const float *values, const float *natural) {
    uint32_t settled = 0;
    for (int at = 0; at < count; at += GR_LANES) {
        const gr_wi axes = gr_wi_load(edges->edges + at) >> 24;
        const gr_wf tried = gr_to_float(gr_wi_load(edges->tried + at));
        gr_wf field[POINTS], uncut[POINTS];
        load_points(values + (ptrdiff_t)POINTS * at, field);
        load_points(natural + (ptrdiff_t)POINTS * at, uncut);
        gr_wf along = gr_select(axes == 0, field[1], gr_select(axes == 1, field[2], field[3])) - field[0], slope[3];
        const gr_wi rises = narrow(edges, at, tried, field[0], &along);
        const gr_wf newton = tried - field[0] * (float)NUDGE / along;
        const gr_wi holds = (newton >= gr_wf_load(edges->ends[0] + at)) & (newton <= gr_wf_load(edges->ends[1] + at));
        const gr_wf place = gr_select(rises & holds, newton, interpolated(edges, at));
        for (int axis = 0; axis < 3; axis++)
            slope[axis] = gr_select(axes == axis, along, field[1 + axis] - field[0]);
        const gr_wf per_length = 1 / gr_wsqrt(slope[0] * slope[0] + slope[1] * slope[1] + slope[2] * slope[2]);
        for (int axis = 0; axis < 3; axis++)
            gr_wf_store(edges->normals[axis] + at, slope[axis] * per_length);
        gr_wf_store(edges->shares + at, place / (float)GR_SUBCELLS);
        const gr_wi next = gr_truncate(place + 0.5F);
        memcpy(edges->tried + at, &next, sizeof next);
        const gr_wf last_step =
            gr_select(field[0] == uncut[0], gr_wf_all(last_natural_step), gr_wf_all(last_solid_step));
        settled |= gr_mask_bits(gr_wabs(place - tried) <= last_step) << at;
    }
    return settled;
}
