// Where the wall really crosses an edge, and its normal there: regula falsi on the field, then forward differences.
#include "field/parts.h"

enum {
    MOST_ROUNDS = 6,
    NUDGE = 3, // for the gradient, in 1/256 of a cell: near enough to stay on one face of a box
    GROUP = GR_BATCH / 3 / 8 * 8,
};

static const float close_enough = 0.012F; // cells

// The part of an edge that is known to hold the crossing. Places are in 1/256 of the edge.
typedef struct bracket {
    gr_crossing *crossing;
    int32_t ends[2];
    float values[2];
    int32_t tried; // last, and the field there
    float value;
    bool done;
} bracket;

typedef struct prober {
    const gr_chunk_field *chunk;
    const uint64_t *picks;
    gr_box box; // of the brick's edges
    gr_batch batch;
} prober;

static size_t brick_of(const gr_crossing *crossing) {
    size_t brick = 0;
    for (int axis = 2; axis >= 0; axis--)
        brick = brick * GR_WINDOW + (size_t)(crossing->at[axis] + GR_HALO) / GR_BRICK;
    return brick;
}

static gr_spot spot_on(const gr_chunk_field *chunk, const bracket *edge, int nudged_axis) {
    uint32_t steps[3];
    for (int axis = 0; axis < 3; axis++)
        steps[axis] = (uint32_t)(edge->crossing->at[axis] * GR_SUBCELLS +
                                 (axis == edge->crossing->axis ? edge->tried : 0) + (axis == nudged_axis ? NUDGE : 0))
                      << chunk->key.lod;
    return (gr_spot){chunk->origin.x + steps[0], chunk->origin.y + steps[1], chunk->origin.z + steps[2]};
}

static void evaluate(prober *probe, int count) {
    const gr_chunk_field *chunk = probe->chunk;
    gr_batch_pad(&probe->batch, count);
    GR_PICK(chunk->job->isa, gr_sample_natural)(&chunk->scene, probe->picks, &probe->batch);
    for (uint32_t at = 0; at < chunk->solids.count; at++)
        if (gr_boxes_overlap(chunk->solids.items[at].box, probe->box))
            GR_PICK(chunk->job->isa, gr_apply_solid)(chunk->level, &chunk->solids.items[at], &probe->batch);
}

static float interpolated(const bracket *edge) {
    return (float)edge->ends[0] +
           (float)(edge->ends[1] - edge->ends[0]) * edge->values[0] / (edge->values[0] - edge->values[1]);
}

// The Illinois rule: an end that stays put twice running loses weight, or it would stay for ever.
static void narrow(bracket *edge, float value, int round) {
    const int side = (value > 0) != (edge->values[0] > 0);
    if (round > 0 && (value > 0) == (edge->value > 0))
        edge->values[1 - side] /= 2;
    edge->ends[side] = edge->tried;
    edge->values[side] = edge->value = value;
    edge->done = fabsf(value) < close_enough || edge->ends[1] - edge->ends[0] <= 2;
}

static void close_in(prober *probe, bracket *edges, int count) {
    for (int round = 0; round < MOST_ROUNDS; round++) {
        bracket *open[GROUP];
        int open_count = 0;
        for (bracket *edge = edges; edge < edges + count; edge++) {
            if (edge->done)
                continue;
            edge->tried = (int32_t)(interpolated(edge) + 0.5F);
            gr_batch_set(&probe->batch, open_count, spot_on(probe->chunk, edge, -1));
            open[open_count++] = edge;
        }
        if (!open_count)
            return;
        evaluate(probe, open_count);
        for (int at = 0; at < open_count; at++)
            narrow(open[at], probe->batch.values[at], round);
    }
}

static void finish(const bracket *edge, const float *nudged) {
    gr_crossing *crossing = edge->crossing;
    const float towards_air = edge->values[1] > 0 ? 1 : -1;
    float slope[3] = {nudged[0] - edge->value, nudged[1] - edge->value, nudged[2] - edge->value};
    float place = interpolated(edge);
    if (slope[crossing->axis] * towards_air > 0) {
        const float newton = (float)edge->tried - edge->value * NUDGE / slope[crossing->axis];
        place = newton >= (float)edge->ends[0] && newton <= (float)edge->ends[1] ? newton : place;
    } else { // a crease or a crumb's edge; all that is known is which way the air lies
        slope[crossing->axis] = towards_air * (fabsf(slope[crossing->axis]) + 1e-3F);
    }
    const float length = sqrtf(slope[0] * slope[0] + slope[1] * slope[1] + slope[2] * slope[2]);
    for (int axis = 0; axis < 3; axis++)
        crossing->normal[axis] = slope[axis] / length;
    crossing->share = place / GR_SUBCELLS;
}

// The crossings are all in one brick.
static void probe_group(prober *probe, gr_crossing *const *crossings, int count) {
    const float *samples = probe->chunk->volume.samples;
    const size_t strides[3] = {1, GR_SIDE, (size_t)GR_SIDE * GR_SIDE};
    bracket edges[GROUP];
    for (int at = 0; at < count; at++) {
        const size_t first = gr_sample_index(crossings[at]->at[0], crossings[at]->at[1], crossings[at]->at[2]);
        edges[at] = (bracket){.crossing = crossings[at],
                              .ends = {0, GR_SUBCELLS},
                              .values = {samples[first], samples[first + strides[crossings[at]->axis]]}};
    }
    close_in(probe, edges, count);
    for (int at = 0; at < 3 * count; at++)
        gr_batch_set(&probe->batch, at, spot_on(probe->chunk, &edges[at / 3], at % 3));
    evaluate(probe, 3 * count);
    for (ptrdiff_t at = 0; at < count; at++)
        finish(&edges[at], &probe->batch.values[3 * at]);
}

static gr_box brick_box(const gr_chunk_field *chunk, size_t brick) {
    const size_t y = brick / GR_WINDOW % GR_WINDOW, z = brick / GR_WINDOW / GR_WINDOW;
    const gr_vec3 middle = {(double)(brick % GR_WINDOW) + 0.5, (double)y + 0.5, (double)z + 0.5};
    const double side = GR_BRICK * chunk->level->cell;
    return gr_box_around(gr_add(chunk->box.min, gr_scale(middle, side)), 0.51 * side);
}

static bool find_crossings(void *context, gr_crossing *crossings, size_t count) {
    prober probe = {.chunk = context};
    gr_arena *scratch = probe.chunk->job->scratch;
    size_t *ends = GR_ZEROED(scratch, size_t, GR_WINDOW_BRICKS + 1);
    gr_crossing **by_brick = GR_ALLOC(scratch, gr_crossing *, count);
    if (!ends || !by_brick)
        return false;
    for (size_t at = 0; at < count; at++)
        ends[brick_of(&crossings[at]) + 1]++;
    for (size_t brick = 0; brick < GR_WINDOW_BRICKS; brick++)
        ends[brick + 1] += ends[brick];
    for (size_t at = 0; at < count; at++)
        by_brick[ends[brick_of(&crossings[at])]++] = &crossings[at];
    for (size_t brick = 0, at = 0; brick < GR_WINDOW_BRICKS; at = ends[brick++]) {
        if (at == ends[brick])
            continue;
        probe.picks = gr_scene_picks(&probe.chunk->scene, brick);
        probe.box = brick_box(probe.chunk, brick);
        for (; at < ends[brick]; at += GROUP)
            probe_group(&probe, by_brick + at, ends[brick] - at < GROUP ? (int)(ends[brick] - at) : GROUP);
    }
    return true;
}

gr_probe gr_chunk_field_probe(gr_chunk_field *chunk) {
    return (gr_probe){find_crossings, chunk};
}
