// Rays along an axis: they step through the layers of samples, and interpolate where the sign changes.
#include "query/cells.h"

// The value where the line passes the layer of samples `line->at[axis]`.
static inline __attribute__((always_inline)) float on_layer(gr_query *query, const gr_cell_point *line, int axis,
                                                            bool in_volume) {
    const int u = (axis + 1) % 3, v = (axis + 2) % 3;
    float values[4];
    if (in_volume && gr_volume_holds(line->at[axis])) {
        const float *first = query->volume.samples + gr_sample_index(line->at[0], line->at[1], line->at[2]);
        for (int corner = 0; corner < 4; corner++)
            values[corner] = first[(corner & 1) * gr_sample_strides[u] + (corner >> 1) * gr_sample_strides[v]];
    } else {
        for (int corner = 0; corner < 4; corner++) {
            int32_t at[3] = {line->at[0], line->at[1], line->at[2]};
            at[u] += corner & 1;
            at[v] += corner >> 1;
            values[corner] = gr_query_sample(query, at);
        }
    }
    return gr_mix_samples(gr_mix_samples(gr_faceted(query, values[0]), gr_faceted(query, values[1]), line->share[u]),
                          gr_mix_samples(gr_faceted(query, values[2]), gr_faceted(query, values[3]), line->share[u]),
                          line->share[v]);
}

// The four samples round a line usually have one sign, which the bit rows give without interpolating. These have a bit
// for each layer of the volume on which that is so.
typedef struct plain_layers {
    uint64_t air, rock;
} plain_layers;

static inline __attribute__((always_inline)) plain_layers find_plain_layers(gr_query *query, const gr_cell_point *line,
                                                                            int axis) {
    const uint64_t needed = UINT64_C(3) << (line->at[axis == 2 ? 1 : 2] + GR_HALO);
    if (axis > 0 && needed & ~query->turned[axis - 1].known)
        gr_query_turn_layers(query, axis, needed);
    const uint64_t *lines = axis == 0 ? query->volume.air : query->turned[axis - 1].lines;
    const uint64_t *first = lines + gr_row_index(line->at[axis == 0], line->at[axis == 2 ? 1 : 2]);
    const uint64_t layers = (UINT64_C(1) << GR_SIDE) - 1;
    return (plain_layers){first[0] & first[1] & first[GR_SIDE] & first[GR_SIDE + 1] & layers,
                          ~(first[0] | first[1] | first[GR_SIDE] | first[GR_SIDE + 1]) & layers};
}

// Those of the volume's layers that are below this one.
static inline uint64_t layers_below(int32_t layer) {
    const int32_t count = layer + GR_HALO;
    return (UINT64_C(1) << (count < 0 ? 0 : count < GR_SIDE ? count : GR_SIDE)) - 1;
}

// Those that are between two, in either order.
static inline uint64_t layers_between(int32_t from, int32_t to) {
    return layers_below((from < to ? to : from) + 1) - layers_below(from < to ? from : to);
}

static inline bool is_air_on_layer(gr_query *query, const gr_cell_point *line, int axis, bool in_volume,
                                   plain_layers plain) {
    const int32_t layer = line->at[axis];
    if (gr_volume_holds(layer) && (plain.air | plain.rock) >> (layer + GR_HALO) & 1)
        return plain.air >> (layer + GR_HALO) & 1;
    return on_layer(query, line, axis, in_volume) > 0;
}

// How many layers in a row after this one are among `same`.
static inline int32_t run_after(uint64_t same, int32_t layer, int32_t step) {
    if (!gr_volume_holds(layer))
        return 0;
    const int32_t bit = layer + GR_HALO;
    return step > 0 ? __builtin_ctzll(~(same >> bit >> 1)) : __builtin_clzll(~(same << (63 - bit) << 1));
}

// Interpolates on the layers between two, in either order, that are not plain, and then counts them as plain too.
static inline __attribute__((always_inline)) plain_layers settle_layers(gr_query *query, gr_cell_point line, int axis,
                                                                        int32_t from, int32_t to, plain_layers plain) {
    for (uint64_t left = layers_between(from, to) & ~(plain.air | plain.rock); left; left &= left - 1) {
        line.at[axis] = __builtin_ctzll(left) - GR_HALO;
        const uint64_t layer = left & -left, air = layer & -(uint64_t)(on_layer(query, &line, axis, true) > 0);
        plain.air |= air;
        plain.rock |= layer ^ air;
    }
    return plain;
}

// The hit in the cell that `line` is in, where the sign changes. False if the wall there is not wanted.
static inline __attribute__((always_inline)) bool find_hit(gr_query *query, gr_vec3 through, gr_cell_point line,
                                                           int axis, bool only_head_on, gr_hit *hit) {
    const int u = (axis + 1) % 3, v = (axis + 2) % 3;
    float corners[8];
    gr_read_corners(query, line.at, corners);
    const float low = gr_on_face(corners, line.share, axis, 0), high = gr_on_face(corners, line.share, axis, 1);
    line.share[axis] = low / (low - high);
    double slope[3];
    slope[axis] = high - low;
    slope[u] = gr_on_face(corners, line.share, u, 1) - gr_on_face(corners, line.share, u, 0);
    slope[v] = gr_on_face(corners, line.share, v, 1) - gr_on_face(corners, line.share, v, 0);
    // The margin keeps a wall that is too flat to have a normal, which gr_normalize gives one.
    if (only_head_on && fabs(slope[axis]) + 1e-6 < gr_max(fabs(slope[u]), fabs(slope[v])))
        return false;
    const int64_t cell = (int64_t)gr_key_axis(query->key, axis) * GR_CELLS + line.at[axis];
    double position[3] = {through.x, through.y, through.z};
    position[axis] = ((double)cell + line.share[axis]) * query->cell;
    *hit = (gr_hit){{gr_to_millimetres(position[0]), gr_to_millimetres(position[1]), gr_to_millimetres(position[2])},
                    gr_normalize(gr_vec3_of(slope)),
                    cell,
                    high > 0 ? 1 : -1};
    return true;
}

// It does not heed the blocks or `only_square` of `wanted`. `line` is where `from` is. `plain` is that line's, or all
// zeros if it is outside the volume.
static inline __attribute__((always_inline)) int cast(gr_query *query, gr_vec3 from, gr_cell_point line,
                                                      plain_layers plain, bool in_volume, int axis, double end,
                                                      gr_wanted_hits wanted, gr_hit *hits, int most) {
    const double start = gr_axis(from, axis);
    const int32_t step = end < start ? -1 : 1, last = gr_cell_along(query, axis, end) + (step > 0);
    line.at[axis] += step < 0;
    if (in_volume)
        plain = settle_layers(query, line, axis, line.at[axis], last, plain);
    int count = 0;
    for (bool before = is_air_on_layer(query, &line, axis, in_volume, plain); count < most;) {
        line.at[axis] += step * (1 + run_after(before ? plain.air : plain.rock, line.at[axis], step));
        if (step * (line.at[axis] - last) > 0)
            break;
        const bool now = is_air_on_layer(query, &line, axis, in_volume, plain);
        gr_cell_point low = line;
        low.at[axis] -= step > 0;
        if (now != before && (now ? step : -step) != -wanted.facing &&
            find_hit(query, from, low, axis, wanted.only_head_on, &hits[count])) {
            const double at = gr_axis(hits[count].position, axis);
            count += at >= gr_min(start, end) && at <= gr_max(start, end);
        }
        before = now;
    }
    return count;
}

static inline __attribute__((always_inline)) int cast_anywhere(gr_query *query, gr_vec3 from, int axis, double end,
                                                               gr_hit *hits, int most) {
    const gr_cell_point line = gr_locate(query, from);
    const bool in_volume =
        gr_volume_holds_cell(line.at[(axis + 1) % 3]) && gr_volume_holds_cell(line.at[(axis + 2) % 3]);
    const plain_layers plain = in_volume ? find_plain_layers(query, &line, axis) : (plain_layers){0};
    return cast(query, from, line, plain, in_volume, axis, end, (gr_wanted_hits){0}, hits, most);
}

int gr_query_cast(gr_query *query, gr_vec3 from, int axis, double end, gr_hit *hits, int most) {
    // A known axis makes the loop several times shorter.
    if (axis == 1)
        return cast_anywhere(query, from, 1, end, hits, most);
    return axis == 0 ? cast_anywhere(query, from, 0, end, hits, most) : cast_anywhere(query, from, 2, end, hits, most);
}

static inline uint64_t within_two(uint64_t layers) {
    layers |= layers << 1 | layers >> 1;
    return layers | layers << 1 | layers >> 1;
}

// The layers that have plain air and plain rock close by, as those at a wall that faces along the line do. What is past
// the volume's ends may be either.
static inline uint64_t square_crossings(plain_layers plain) {
    const uint64_t ends = (1U | UINT64_C(1) << (GR_SIDE - 1)) & ~(plain.air | plain.rock);
    return within_two(plain.air | ends) & within_two(plain.rock | ends);
}

static inline __attribute__((always_inline)) int cast_for(gr_query *query, gr_wanted_hits wanted, double at_u,
                                                          double at_v, int axis, gr_hit hits[GR_MOST_HITS]) {
    const double overshoot = 0.01; // takes in the hits that are rounded into the chunk
    const double start = gr_axis(query->box.min, axis), side = GR_BLOCK_CELLS * query->cell;
    const int u = (axis + 1) % 3, v = (axis + 2) % 3;
    const gr_box box = gr_box_grow(query->box, overshoot);
    if (at_u < gr_axis(box.min, u) || at_u > gr_axis(box.max, u) || at_v < gr_axis(box.min, v) ||
        at_v > gr_axis(box.max, v))
        return 0;
    gr_cell_point line;
    line.at[u] = gr_locate_along(query, u, at_u, &line.share[u]);
    line.at[v] = gr_locate_along(query, v, at_v, &line.share[v]);
    const gr_blocks blocks = wanted.blocks & gr_blocks_at(u, line.at[u]) & gr_blocks_at(v, line.at[v]);
    if (!blocks)
        return 0;
    const int first = gr_block_along(__builtin_ctzll(blocks), axis),
              last = gr_block_along(63 - __builtin_clzll(blocks), axis);
    // The layers of those blocks, and their halo.
    const uint64_t layers =
        (UINT64_C(1) << ((last + 1) * GR_BLOCK_CELLS + 2 * GR_HALO)) - (UINT64_C(1) << first * GR_BLOCK_CELLS);
    const plain_layers plain = find_plain_layers(query, &line, axis);
    if (!(layers & ~plain.air) | !(layers & ~plain.rock) | (wanted.only_square & !(square_crossings(plain) & layers)))
        return 0;
    double from[3];
    from[u] = at_u;
    from[v] = at_v;
    from[axis] = start + (side * first - overshoot);
    line.at[axis] = gr_locate_along(query, axis, from[axis], &line.share[axis]);
    const int count = cast(query, gr_vec3_of(from), line, plain, true, axis, start + side * (last + 1) + overshoot,
                           wanted, hits, GR_MOST_HITS);
    int own = 0;
    while (own < count && gr_query_owns(query, hits[own].position)) // nearly always all, which need not be copied
        own++;
    for (int at = own + 1; at < count; at++)
        if (gr_query_owns(query, hits[at].position))
            hits[own++] = hits[at];
    return own;
}

int gr_query_cast_for(gr_query *query, gr_wanted_hits wanted, double u, double v, int axis, gr_hit hits[GR_MOST_HITS]) {
    if (axis == 1)
        return cast_for(query, wanted, u, v, 1, hits);
    return axis == 0 ? cast_for(query, wanted, u, v, 0, hits) : cast_for(query, wanted, u, v, 2, hits);
}

int gr_query_cast_across(gr_query *query, gr_vec3 through, int axis, gr_hit hits[GR_MOST_HITS]) {
    return gr_query_cast_for(query, (gr_wanted_hits){.blocks = query->walled_blocks}, gr_axis(through, (axis + 1) % 3),
                             gr_axis(through, (axis + 2) % 3), axis, hits);
}
