// Points are scattered evenly round the limbs. Each that could be ore is counted by its distance from them, so one pass
// gives the volume at every swell.
#include "field/ores/sizing.h"

#include "base/hash.h"
#include "field/kernels/materials.h"

enum {
    BINS = 256,
    POINTS_INSIDE = 900, // the least that a deposit is measured by, which makes the error about 2%
    MOST_ROUNDS = 4,     // each doubles the swell that is allowed for
};

typedef struct sizer {
    const gr_ore_search *search;
    const gr_level *level;
    const gr_neighbours *neighbours;
    const gr_deposit *deposit;
    double step, spacing;      // of a place, and between the points, in metres
    gr_vec3 offsets[GR_BATCH]; // of a brick's points from its middle: one at random in each of its 64 cells
    double least, most;        // the swells that the bins span
    double cover;              // the rock that must lie over a hidden deposit; 0 for one that shows
    uint32_t counts[BINS];
    double to_air; // the swell at which it would first touch air
} sizer;

// Marks the points that other deposits have taken.
static void find_taken(const sizer *size, const gr_batch *batch, const gr_bedrock *bedrock, gr_box box, bool *taken) {
    for (uint32_t index = 0; index < size->neighbours->count; index++) {
        const gr_deposit *other = size->neighbours->items[index];
        if (!gr_boxes_overlap(other->box, box))
            continue;
        gr_deposit_distances to;
        GR_PICK(size->search->prospector->job->isa, gr_measure_deposit)(size->level, other, batch, bedrock, &to);
        for (int at = 0; at < batch->count; at++)
            taken[at] |= to.body[at] < 0 && to.limits[at] < 0;
    }
}

// What is known of some points before the cave is sampled at them.
typedef struct assay {
    gr_deposit_distances to;
    bool taken[GR_BATCH];
} assay;

static void assay_points(const sizer *size, const gr_vec3 *points, int count, gr_box box, assay *made) {
    const gr_isa isa = size->search->prospector->job->isa;
    gr_batch batch;
    gr_bedrock bedrock;
    for (int at = 0; at < count; at++)
        gr_batch_set(&batch, at, gr_place_near(points[at], size->step));
    gr_batch_pad(&batch, count);
    GR_PICK(isa, gr_find_bedrock)(size->level, points[0], &batch, &bedrock);
    GR_PICK(isa, gr_measure_deposit)(size->level, size->deposit, &batch, &bedrock, &made->to);
    memset(made->taken, 0, sizeof made->taken);
    bool may_count = false;
    for (int at = 0; at < count; at++)
        may_count |= made->to.body[at] < size->most && made->to.limits[at] < 0;
    if (may_count)
        find_taken(size, &batch, &bedrock, box, made->taken);
}

static void count_brick(sizer *size, gr_vec3 middle) {
    gr_vec3 points[GR_BATCH];
    for (int at = 0; at < GR_BATCH; at++)
        points[at] = gr_add(middle, size->offsets[at]);
    assay found;
    assay_points(size, points, GR_BATCH, gr_box_around(middle, GR_BRICK * size->spacing / 2), &found);
    for (int at = 0; at < GR_BATCH; at++) {
        const double body = found.to.body[at];
        if (body >= size->most + size->cover || found.to.limits[at] >= size->cover)
            continue;
        if (gr_prospect(size->search->prospector, points[at]) > 0)
            size->to_air = gr_min(size->to_air, body);
        else if (body < size->most && found.to.limits[at] < 0 && !found.taken[at])
            size->counts[(int)gr_clamp((body - size->least) / (size->most - size->least) * BINS, 0, BINS - 1)]++;
    }
}

// Of a deposit, were it to swell by so much more.
static gr_box box_of(const gr_deposit *deposit, double swell) {
    gr_box box = gr_box_empty();
    for (uint32_t at = 0; at < deposit->limb_count; at++)
        box = gr_box_union(box, gr_limb_box(deposit, &deposit->limbs[at]));
    const gr_box limits = {gr_add(deposit->root, (gr_vec3){deposit->low[0], deposit->low[1], deposit->low[2]}),
                           gr_add(deposit->root, (gr_vec3){deposit->high[0], deposit->high[1], deposit->high[2]})};
    return gr_box_intersection(gr_box_grow(box, swell), limits);
}

static double most_swell(const gr_ore_search *search, int round) {
    return 0.35 * search->radius * (1 << round);
}

gr_box gr_sizing_box(const gr_ore_search *search, const gr_deposit *deposit) {
    return box_of(deposit, most_swell(search, MOST_ROUNDS - 1));
}

// Goes through the box 64 bricks at a time, and counts only those whose middles are near enough to a limb.
static void count_all(sizer *size) {
    const gr_box box = gr_box_grow(box_of(size->deposit, size->most), size->cover);
    const double side = GR_BRICK * size->spacing,
                 near = size->most + size->cover + 0.87 * side + size->deposit->roughness;
    int64_t bricks[3];
    for (int axis = 0; axis < 3; axis++)
        bricks[axis] = (int64_t)gr_max(0, ceil((gr_axis(box.max, axis) - gr_axis(box.min, axis)) / side));
    const int64_t total = bricks[0] * bricks[1] * bricks[2];
    for (int64_t first = 0; first < total; first += GR_BATCH) {
        const int count = total - first < GR_BATCH ? (int)(total - first) : GR_BATCH;
        gr_vec3 middles[GR_BATCH];
        gr_batch batch;
        for (int at = 0; at < count; at++) {
            const int64_t x = (first + at) % bricks[0], y = (first + at) / bricks[0] % bricks[1],
                          z = (first + at) / bricks[0] / bricks[1];
            middles[at] = gr_add(box.min, gr_scale((gr_vec3){(double)x + 0.5, (double)y + 0.5, (double)z + 0.5}, side));
            gr_batch_set(&batch, at, gr_place_near(middles[at], size->step));
        }
        gr_batch_pad(&batch, count);
        gr_deposit_distances to;
        GR_PICK(size->search->prospector->job->isa, gr_measure_deposit)(size->level, size->deposit, &batch, NULL, &to);
        for (int at = 0; at < count; at++)
            if (to.body[at] < near)
                count_brick(size, middles[at]);
    }
}

// NaN if the bins hold too little, or the first too much.
static double swell_for(const sizer *size, double volume) {
    double left = volume / (size->spacing * size->spacing * size->spacing);
    for (int bin = 0; bin < BINS; left -= size->counts[bin++])
        if (size->counts[bin] >= left)
            return bin ? gr_lerp(size->least, size->most, (bin + left / size->counts[bin]) / BINS) : NAN;
    return NAN;
}

// Whether its position is in its own ore, and so is what the wall shows at its root.
static bool holds_its_root(const sizer *size) {
    const gr_deposit *deposit = size->deposit;
    gr_prospector *prospector = size->search->prospector;
    const double behind = deposit->hidden ? 0 : size->level->step * GR_WALL_DEPTH;
    const gr_vec3 points[2] = {deposit->position,
                               gr_sub(deposit->root, gr_scale(gr_prospect_normal(prospector, deposit->root), behind))};
    assay found;
    assay_points(size, points, 2, gr_box_around(deposit->root, 2 * gr_prospected_cell(prospector)), &found);
    for (int at = 0; at < 2; at++)
        if (found.taken[at] ||
            gr_max(found.to.body[at], found.to.limits[at]) > -0.1 * gr_min(size->search->radius, size->level->cell))
            return false;
    return true;
}

bool gr_size_deposit(const gr_ore_search *search, const gr_neighbours *neighbours, gr_deposit *deposit) {
    const gr_field *field = search->prospector->field;
    sizer size = {search,
                  &field->levels[0],
                  neighbours,
                  deposit,
                  .step = gr_step_size(field->spec->voxel_size, 0),
                  .spacing = search->radius,
                  .least = -0.5 * search->radius,
                  .most = most_swell(search, 0),
                  .cover = deposit->hidden ? gr_max(gr_prospected_cell(search->prospector), 0.4 * search->radius) : 0};
    while (size.spacing * size.spacing * size.spacing * POINTS_INSIDE > search->ore->volume)
        size.spacing *= 0.95;
    size.cover = gr_min(size.cover, 4 * search->radius);
    for (int at = 0; at < GR_BATCH; at++) {
        double offset[3];
        for (int axis = 0; axis < 3; axis++)
            offset[axis] = gr_coordinate_in_brick(at, axis) + gr_random((uint64_t)at, (uint64_t)axis) - GR_BRICK / 2.0;
        size.offsets[at] = gr_scale(gr_vec3_of(offset), size.spacing);
    }
    if (!holds_its_root(&size))
        return false;
    double swell = NAN;
    for (int round = 0; round < MOST_ROUNDS && !gr_is_given(swell); round++) {
        size.most = most_swell(search, round);
        size.to_air = INFINITY;
        memset(size.counts, 0, sizeof size.counts);
        count_all(&size);
        swell = swell_for(&size, search->ore->volume);
        if (deposit->hidden && size.to_air < gr_given_or(swell, size.most) + size.cover)
            return false;
    }
    if (!gr_is_given(swell))
        return false;
    deposit->swell = (float)swell;
    deposit->box = box_of(deposit, 0);
    return holds_its_root(&size);
}
