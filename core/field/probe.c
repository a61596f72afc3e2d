// Where the wall really crosses an edge, and its normal there. Edges queue for the rounds of kernels/brackets.c.
#include "field/memo.h"
#include "field/pieces.h"
#include "field/protection.h"
#include "field/shortlist.h"

enum {
    MOST_ROUNDS = 6,
    POINTS = GR_PROBE_POINTS,
    LOOK_AHEAD = 16, // crossings
};

typedef struct queued_edge {
    gr_crossing *crossing;
    gr_known_crossing *kept; // in the chunk's memo, or NULL
    uint32_t brick, rounds;
    float samples[2]; // at its ends
} queued_edge;

// Edges queue here until they fill a batch. They come brick by brick, so those of a batch need much the same items.
typedef struct prober {
    const gr_chunk_field *chunk;
    queued_edge edges[GR_BRACKETS];
    gr_brackets brackets;
    int count;
    uint64_t *picks; // of all their bricks together
    gr_batch batch;
    float natural[GR_BATCH]; // its values before the solids
    gr_shortlist near;       // unset if the chunk has few solids. With it, a batch holds only one brick's edges
    size_t near_brick;       // that it was filled for
} prober;

static size_t brick_of(const gr_crossing *crossing) {
    size_t brick = 0;
    for (int axis = 2; axis >= 0; axis--)
        brick = brick * GR_WINDOW + (size_t)(crossing->at[axis] + GR_HALO) / GR_BRICK;
    return brick;
}

static gr_box brick_box(const gr_chunk_field *chunk, size_t brick) {
    const size_t y = brick / GR_WINDOW % GR_WINDOW, z = brick / GR_WINDOW / GR_WINDOW;
    const gr_vec3 middle = {(double)(brick % GR_WINDOW) + 0.5, (double)y + 0.5, (double)z + 0.5};
    const double side = GR_BRICK * chunk->level->cell;
    return gr_box_around(gr_add(chunk->box.min, gr_scale(middle, side)), 0.51 * side);
}

// Gives the same values as gr_apply_solids, to which it leaves the edges that it cannot be sure of.
static void apply_near_solids(prober *probe) {
    const gr_chunk_field *chunk = probe->chunk;
    gr_batch *batch = &probe->batch;
    GR_PICK(chunk->job->isa, gr_apply_shortlist)(&probe->near, gr_wall_margin, batch);
    uint64_t far = 0;
    for (int at = 0; at < POINTS * probe->count; at++)
        far |= (uint64_t)(fabsf(batch->values[at]) >= gr_wall_margin) << at / POINTS;
    gr_restore_pieces(&chunk->window, batch);
    for (; far; far &= far - 1) {
        const int edge = __builtin_ctzll(far), first = POINTS * edge;
        probe->edges[edge].kept = NULL;
        gr_batch alone;
        for (alone.count = 0; alone.count < 2 * POINTS; alone.count++) {
            const int at = first + alone.count % POINTS;
            gr_batch_set(&alone, alone.count,
                         (gr_place){(uint32_t)batch->x[at], (uint32_t)batch->y[at], (uint32_t)batch->z[at]});
            alone.values[alone.count] = probe->natural[at];
        }
        gr_apply_solids(chunk, brick_box(chunk, probe->edges[edge].brick), &alone);
        memcpy(batch->values + first, alone.values, POINTS * sizeof(float));
    }
}

static void evaluate(prober *probe) {
    const gr_chunk_field *chunk = probe->chunk;
    const size_t words = chunk->window.words;
    gr_place_probes_fn *const place_probes = GR_PICK_WIDEST(chunk->job->isa, gr_place_probes);
    place_probes(&probe->brackets, probe->count, chunk->origin, chunk->key.lod, &probe->batch);
    for (size_t word = 0; word < words; word++) {
        uint64_t picks = 0;
        for (int at = 0; at < probe->count; at++)
            picks |= chunk->window.picks[probe->edges[at].brick * words + word];
        probe->picks[word] = picks;
    }
    gr_batch_pad(&probe->batch, POINTS * probe->count);
    GR_PICK_WIDEST(chunk->job->isa, gr_sample_natural)(&chunk->window, probe->picks, &probe->batch);
    memcpy(probe->natural, probe->batch.values, sizeof probe->natural);
    if (probe->near.chunk) {
        apply_near_solids(probe);
        return;
    }
    gr_box box = gr_box_empty();
    for (int at = 0; chunk->solids.count && at < probe->count; at++)
        box = gr_box_union(box, brick_box(chunk, probe->edges[at].brick));
    gr_apply_solids(chunk, box, &probe->batch);
}

static gr_known_crossing finding_of(const queued_edge *edge) {
    const gr_crossing *crossing = edge->crossing;
    return (gr_known_crossing){{edge->samples[0], edge->samples[1]},
                               crossing->share,
                               {crossing->normal[0], crossing->normal[1], crossing->normal[2]}};
}

static void move_edge(prober *probe, int from, int to) {
    gr_brackets *brackets = &probe->brackets;
    probe->edges[to] = probe->edges[from];
    brackets->edges[to] = brackets->edges[from];
    brackets->tried[to] = brackets->tried[from];
    for (int end = 0; end < 2; end++) {
        brackets->ends[end][to] = brackets->ends[end][from];
        brackets->values[end][to] = brackets->values[end][from];
    }
}

// Edges that need another round stay in the queue.
static void run_round(prober *probe) {
    evaluate(probe);
    gr_refine_brackets_fn *const refine = GR_PICK_WIDEST(probe->chunk->job->isa, gr_refine_brackets);
    uint32_t open =
        ~refine(&probe->brackets, probe->count, probe->batch.values, probe->natural) & ((1U << probe->count) - 1);
    for (int at = 0; at < probe->count; at++) {
        queued_edge *edge = &probe->edges[at];
        edge->crossing->share = probe->brackets.shares[at];
        for (int axis = 0; axis < 3; axis++)
            edge->crossing->normal[axis] = probe->brackets.normals[axis][at];
        open &= ~((uint32_t)(++edge->rounds == MOST_ROUNDS) << at);
        if (edge->kept && !(open >> at & 1))
            *edge->kept = finding_of(edge);
    }
    for (probe->count = 0; open; open &= open - 1)
        move_edge(probe, __builtin_ctz(open), probe->count++);
}

static void start_brick(prober *probe, size_t brick) {
    while (probe->count)
        run_round(probe);
    gr_shortlist_fill(&probe->near, brick_box(probe->chunk, brick));
    probe->near_brick = brick;
}

// False when memory runs out.
static bool enqueue(prober *probe, gr_crossing *crossing, size_t brick, const float ends[2]) {
    const gr_chunk_field *chunk = probe->chunk;
    gr_known_crossing *kept = NULL;
    if (chunk->memo && !chunk->protection) {
        kept = gr_memo_cell(chunk->memo, GR_CROSSINGS, (int[]){crossing->at[0], crossing->at[1], crossing->at[2]});
        if (!kept)
            return false;
        kept += crossing->axis;
        if (kept->ends[0] == ends[0] && kept->ends[1] == ends[1]) {
            crossing->share = kept->share;
            memcpy(crossing->normal, kept->normal, sizeof crossing->normal);
            return true;
        }
    }
    if (probe->near.chunk && probe->near_brick != brick)
        start_brick(probe, brick);
    while (probe->count == GR_BRACKETS)
        run_round(probe);
    const int last = probe->count++;
    probe->edges[last] = (queued_edge){crossing, kept, (uint32_t)brick, .samples = {ends[0], ends[1]}};
    memcpy(&probe->brackets.edges[last], crossing, sizeof *probe->brackets.edges);
    probe->brackets.tried[last] = GR_UNTRIED;
    for (int end = 0; end < 2; end++) {
        probe->brackets.ends[end][last] = (float)(end * GR_SUBCELLS);
        probe->brackets.values[end][last] = ends[end];
    }
    return true;
}

// The memo is too large for the CPU's cache.
static void ask_ahead(gr_memo *memo, const gr_crossing *crossing) {
    const gr_known_crossing *known =
        gr_memo_cell(memo, GR_CROSSINGS, (int[]){crossing->at[0], crossing->at[1], crossing->at[2]});
    if (known)
        __builtin_prefetch(known + crossing->axis);
}

typedef struct sorted_edge {
    uint32_t number, brick;
    float samples[2];
} sorted_edge;

// NULL when memory runs out. It reads the samples too, while the edges are still in their order.
static sorted_edge *sort_by_brick(const gr_chunk_field *chunk, const gr_crossing *crossings, size_t count) {
    static const size_t strides[3] = {1, GR_SIDE, (size_t)GR_SIDE * GR_SIDE};
    sorted_edge *sorted = GR_ALLOC(chunk->job->scratch, sorted_edge, count);
    uint16_t *bricks = GR_ALLOC(chunk->job->scratch, uint16_t, count);
    if (!sorted || !bricks)
        return NULL;
    uint32_t ends[GR_WINDOW_BRICKS + 1] = {0};
    for (size_t at = 0; at < count; at++) {
        bricks[at] = (uint16_t)brick_of(&crossings[at]);
        ends[bricks[at] + 1]++;
    }
    for (size_t brick = 0; brick < GR_WINDOW_BRICKS; brick++)
        ends[brick + 1] += ends[brick];
    for (uint32_t at = 0; at < count; at++) {
        const gr_crossing *edge = &crossings[at];
        const float *first = chunk->volume.samples + gr_sample_index(edge->at[0], edge->at[1], edge->at[2]);
        sorted[ends[bricks[at]]++] = (sorted_edge){at, bricks[at], {first[0], first[strides[edge->axis]]}};
    }
    return sorted;
}

static bool find_crossings(void *context, gr_crossing *crossings, size_t count) {
    prober probe = {.chunk = context, .near_brick = GR_WINDOW_BRICKS};
    const sorted_edge *sorted = sort_by_brick(probe.chunk, crossings, count);
    probe.picks = GR_ALLOC(probe.chunk->job->scratch, uint64_t, probe.chunk->window.words);
    if (!sorted || !probe.picks)
        return false;
    if (probe.chunk->solid_index.words && !probe.chunk->protection &&
        !gr_shortlist_open(probe.chunk, 0, gr_wall_margin, &probe.near))
        return false;
    for (size_t at = 0; at < count; at++) {
        if (probe.chunk->memo && !probe.chunk->protection && at + LOOK_AHEAD < count)
            ask_ahead(probe.chunk->memo, &crossings[sorted[at + LOOK_AHEAD].number]);
        if (!enqueue(&probe, &crossings[sorted[at].number], sorted[at].brick, sorted[at].samples))
            return false;
    }
    while (probe.count)
        run_round(&probe);
    return true;
}

gr_probe gr_chunk_field_probe(gr_chunk_field *chunk) {
    return (gr_probe){find_crossings, chunk};
}
