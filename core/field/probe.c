// Where the wall really crosses an edge, and its normal there: Newton's method on the field, kept inside a bracket,
// with the gradient by forward differences.
#include "field/parts.h"

enum {
    MOST_ROUNDS = 6,
    NUDGE = 3,  // for the gradient, in 1/256 of a cell: near enough to stay on one face of a box
    POINTS = 4, // for a value and a gradient
    GROUP = GR_BATCH / POINTS,
};

// A step this short, in 1/256 of the edge, is the last. Natural rock is smooth over it, but a solid has sharp corners.
static const float last_natural_step = 48, last_solid_step = 3;

// The part of an edge that is known to hold the crossing. Places are in 1/256 of the edge.
typedef struct bracket {
    gr_crossing *crossing;
    int32_t ends[2];
    float values[2];
    int32_t tried;
} bracket;

typedef struct prober {
    const gr_chunk_field *chunk;
    const uint64_t *picks;
    gr_box box; // of the brick's edges
    gr_batch batch;
    float natural[GR_BATCH]; // its values before the solids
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
    gr_batch_pad(&probe->batch, count, chunk->job->isa == GR_ISA_AVX512 ? 16 : 8);
    GR_PICK_WIDEST(chunk->job->isa, gr_sample_natural)(&chunk->scene, probe->picks, &probe->batch);
    memcpy(probe->natural, probe->batch.values, sizeof probe->natural);
    for (uint32_t at = 0; at < chunk->solids.count; at++)
        if (gr_boxes_overlap(chunk->solids.items[at].box, probe->box))
            GR_PICK(chunk->job->isa, gr_apply_solid)(chunk->level, &chunk->solids.items[at], &probe->batch);
}

static float interpolated(const bracket *edge) {
    return (float)edge->ends[0] +
           (float)(edge->ends[1] - edge->ends[0]) * edge->values[0] / (edge->values[0] - edge->values[1]);
}

// `field` holds the values at the place tried and a nudge along each axis. Sets the crossing to the best that is known,
// and returns whether that is good enough.
static bool refine(bracket *edge, const float field[POINTS], float last_step) {
    gr_crossing *crossing = edge->crossing;
    const int side = (field[0] > 0) != (edge->values[0] > 0);
    edge->ends[side] = edge->tried;
    edge->values[side] = field[0];

    const float towards_air = edge->values[1] > 0 ? 1 : -1;
    float slope[3] = {field[1] - field[0], field[2] - field[0], field[3] - field[0]};
    const bool rises = slope[crossing->axis] * towards_air > 0;
    if (!rises) // a crease or a crumb's edge; all that is known is which way the air lies
        slope[crossing->axis] = towards_air * (fabsf(slope[crossing->axis]) + 1e-3F);
    const float newton = (float)edge->tried - field[0] * NUDGE / slope[crossing->axis];
    const float place =
        rises && newton >= (float)edge->ends[0] && newton <= (float)edge->ends[1] ? newton : interpolated(edge);
    const float per_length = 1 / sqrtf(slope[0] * slope[0] + slope[1] * slope[1] + slope[2] * slope[2]);
    for (int axis = 0; axis < 3; axis++)
        crossing->normal[axis] = slope[axis] * per_length;
    crossing->share = place / GR_SUBCELLS;
    const bool settled = fabsf(place - (float)edge->tried) <= last_step;
    edge->tried = (int32_t)(place + 0.5F);
    return settled;
}

static void close_in(prober *probe, bracket *edges, int count) {
    for (int round = 0; round < MOST_ROUNDS && count; round++) {
        for (int at = 0; at < count; at++)
            for (int point = 0; point < POINTS; point++)
                gr_batch_set(&probe->batch, POINTS * at + point, spot_on(probe->chunk, &edges[at], point - 1));
        evaluate(probe, POINTS * count);
        int left = 0;
        for (ptrdiff_t at = 0; at < count; at++) {
            const float *field = &probe->batch.values[POINTS * at];
            if (!refine(&edges[at], field, *field == probe->natural[POINTS * at] ? last_natural_step : last_solid_step))
                edges[left++] = edges[at];
        }
        count = left;
    }
}

// The chosen crossings are all in one brick.
static void probe_group(prober *probe, gr_crossing *all, const size_t *chosen, int count) {
    const float *samples = probe->chunk->volume.samples;
    const size_t strides[3] = {1, GR_SIDE, (size_t)GR_SIDE * GR_SIDE};
    bracket edges[GROUP];
    for (int at = 0; at < count; at++) {
        gr_crossing *crossing = &all[chosen[at]];
        const size_t first = gr_sample_index(crossing->at[0], crossing->at[1], crossing->at[2]);
        edges[at] = (bracket){.crossing = crossing,
                              .ends = {0, GR_SUBCELLS},
                              .values = {samples[first], samples[first + strides[crossing->axis]]}};
        edges[at].tried = (int32_t)(interpolated(&edges[at]) + 0.5F);
    }
    close_in(probe, edges, count);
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
    size_t *by_brick = GR_ALLOC(scratch, size_t, count);
    if (!ends || !by_brick)
        return false;
    for (size_t at = 0; at < count; at++)
        ends[brick_of(&crossings[at]) + 1]++;
    for (size_t brick = 0; brick < GR_WINDOW_BRICKS; brick++)
        ends[brick + 1] += ends[brick];
    for (size_t at = 0; at < count; at++)
        by_brick[ends[brick_of(&crossings[at])]++] = at;
    for (size_t brick = 0, at = 0; brick < GR_WINDOW_BRICKS; at = ends[brick++]) {
        if (at == ends[brick])
            continue;
        probe.picks = gr_scene_picks(&probe.chunk->scene, brick);
        probe.box = brick_box(probe.chunk, brick);
        for (; at < ends[brick]; at += GROUP)
            probe_group(&probe, crossings, by_brick + at, ends[brick] - at < GROUP ? (int)(ends[brick] - at) : GROUP);
    }
    return true;
}

gr_probe gr_chunk_field_probe(gr_chunk_field *chunk) {
    return (gr_probe){find_crossings, chunk};
}
