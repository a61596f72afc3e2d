#include "field/memo.h"

#include "base/error.h"
#include "base/hash.h"
#include "field/joins.h"

#include <assert.h>
#include <stdlib.h>

enum {
    MOST_FORGOTTEN_SINGLY = 256 // more new solids than this would leave little
};

static const size_t cell_bytes[GR_FINDINGS] = {
    [GR_PLANES] = sizeof(gr_known_plane[2][3]),
    [GR_CROSSINGS] = sizeof(gr_known_crossing[3]),
    [GR_COVERS] = sizeof(gr_known_cover[GR_MEMO_COVERS]),
};

static void clear(gr_memo *memo) {
    gr_release_data(memo->data);
    free(memo->solids.items);
    gr_arena_free(&memo->index_arena);
    gr_arena_free(&memo->arena);
    gr_arena_free(&memo->shell_arena);
    memset(memo, 0, sizeof *memo);
}

void gr_memo_free(void *memo) {
    if (memo)
        clear(memo);
    free(memo);
}

size_t gr_memo_bytes(const gr_memo *memo) {
    return sizeof *memo + memo->solids.capacity * sizeof(gr_window_solid) + memo->index_arena.reserved +
           memo->arena.reserved + memo->shell_arena.reserved + gr_data_bytes(memo->data);
}

// The two halves of the full product, folded together.
static uint64_t mix(uint64_t a, uint64_t b) {
    __extension__ const unsigned __int128 product = (unsigned __int128)a * b;
    return (uint64_t)product ^ (uint64_t)(product >> 64);
}

uint64_t gr_digest_edits(uint64_t salt, uint64_t digest, const grotto_edit *edits, size_t count) {
    enum {
        WORDS = (sizeof *edits + 15) / 16 * 2
    };
    static_assert(sizeof *edits % sizeof(uint64_t) == 0, "an edit is read as words");
    uint64_t keys[WORDS];
    for (size_t word = 0; word < WORDS; word++)
        keys[word] = gr_hash(salt, word);
    for (size_t at = 0; at < count; at++) {
        uint64_t words[WORDS], sum = 0; // a sum, so that the words are hashed side by side
        words[WORDS - 1] = 0;
        memcpy(words, &edits[at], sizeof *edits);
#pragma GCC unroll 16
        for (size_t word = 0; word < WORDS; word += 2)
            sum += mix(keys[word] ^ words[word], keys[word + 1] ^ words[word + 1]);
        digest = gr_hash(digest, sum);
    }
    return digest;
}

// Its brick, and the offset of its findings in that.
static unsigned char **locate(gr_memo *memo, gr_finding kind, const int at[3], size_t *offset) {
    size_t brick = 0, cell = 0;
    for (int axis = 2; axis >= 0; axis--) {
        const size_t along = (size_t)(at[axis] - GR_LIMITS_FIRST);
        brick = brick * GR_MEMO_SIDE + along / GR_BRICK;
        cell = cell * GR_BRICK + along % GR_BRICK;
    }
    *offset = cell * cell_bytes[kind];
    return &memo->bricks[kind][brick];
}

void *gr_memo_cell(gr_memo *memo, gr_finding kind, const int at[3]) {
    size_t offset = 0;
    unsigned char **brick = locate(memo, kind, at, &offset);
    if (!*brick)
        *brick = gr_arena_zeroed(&memo->arena, GR_BATCH, cell_bytes[kind]);
    return *brick ? *brick + offset : NULL;
}

// Of every cell that comes near the box: a search may look a little outside its own.
static void forget(const gr_chunk_field *chunk, gr_memo *memo, gr_finding kind, gr_box box) {
    const double cell = chunk->level->cell;
    box = gr_box_grow(box, cell / 16);
    box.min = gr_sub(box.min, (gr_vec3){cell, cell, cell});
    const gr_sample_span span = gr_span_in(chunk, box, GR_LIMITS_MARGIN);
    int at[3];
    for (at[2] = span.low[2]; at[2] <= span.high[2]; at[2]++) {
        for (at[1] = span.low[1]; at[1] <= span.high[1]; at[1]++) {
            for (at[0] = span.low[0]; at[0] <= span.high[0]; at[0]++) {
                size_t offset = 0;
                unsigned char *brick = *locate(memo, kind, at, &offset);
                if (brick)
                    memset(brick + offset, 0, cell_bytes[kind]);
            }
        }
    }
}

static void forget_round_new_solids(const gr_chunk_field *chunk, gr_memo *memo) {
    if (chunk->solids.count - chunk->shape_solids > MOST_FORGOTTEN_SINGLY) {
        memo->unmeshed = gr_box_grow(chunk->box, INFINITY);
        for (int kind = 0; kind < GR_FINDINGS; kind++)
            forget(chunk, memo, (gr_finding)kind, memo->unmeshed);
        return;
    }
    for (uint32_t at = chunk->shape_solids; at < chunk->solids.count; at++) {
        const gr_window_solid *solid = &chunk->solids.items[at];
        forget(chunk, memo, GR_PLANES, gr_solid_within(chunk->level, solid, gr_limit_exact_within));
        forget(chunk, memo, GR_CROSSINGS, gr_solid_within(chunk->level, solid, gr_wall_margin));
        forget(chunk, memo, GR_COVERS, gr_solid_within(chunk->level, solid, gr_wall_margin));
        memo->unmeshed = gr_box_union(memo->unmeshed, solid->box);
    }
}

static bool keep_marks_and_data(gr_memo *memo, grotto_edits edits) {
    for (size_t at = memo->edit_count; at < edits.count; at++) {
        if (edits.items[at].op == GROTTO_MARK && !GR_PUSH(&memo->arena, &memo->marks, edits.items[at]))
            return false;
        const grotto_solid_data *data = edits.items[at].shape >= GROTTO_MESH ? edits.items[at].data : NULL;
        if (data && !GR_PUSH(&memo->arena, &memo->data, data))
            return false;
        gr_solid_data_retain(data);
    }
    return true;
}

// The chunk's solids are its shapes, and those of the new edits. The shapes are taken again, since they point into its
// scratch arena.
static bool take_solids(gr_memo *memo, const gr_chunk_field *chunk) {
    const uint32_t shapes = chunk->shape_solids, known = memo->solids.count ? memo->solids.count : shapes;
    const uint32_t count = known + (chunk->solids.count - shapes);
    if (count > memo->solids.capacity) {
        const uint32_t capacity = count + count / 4;
        gr_window_solid *items = reallocarray(memo->solids.items, capacity, sizeof *items);
        if (!items)
            return false;
        memo->solids = (gr_solids){items, memo->solids.count, capacity};
    }
    for (uint32_t at = 0; at < chunk->solids.count; at++)
        memo->solids.items[at < shapes ? at : known + (at - shapes)] = chunk->solids.items[at];
    memo->solids.count = count;
    if (gr_index_more_by_slabs(gr_bodies_of(memo->solids.items, count), known, &memo->index))
        return true;
    gr_arena_free(&memo->index_arena);
    return gr_index_solids(memo->solids.items, count, chunk->box.min, chunk->level->cell, &memo->index_arena,
                           &memo->index);
}

grotto_status gr_chunk_field_resume(gr_chunk_field *chunk, gr_memo *memo, uint64_t salt, uint64_t lineage,
                                    grotto_edits edits) {
    if (!gr_boxes_overlap(chunk->box, chunk->field->spec->bounds))
        return GROTTO_OK;
    const bool is_vouched_for = lineage && lineage == memo->lineage;
    if (memo->edit_count > edits.count ||
        (!is_vouched_for && memo->digest != gr_digest_edits(salt, 0, edits.items, memo->edit_count)))
        clear(memo);
    memo->lineage = lineage;
    GR_TRY(gr_gather_edits(chunk, edits, memo->edit_count));
    if (memo->carved)
        forget_round_new_solids(chunk, memo);
    if (!memo->edit_count && chunk->solids.count - chunk->shape_solids < GR_MEMO_FEWEST_EDITS)
        return GROTTO_OK;
    if (!keep_marks_and_data(memo, edits) || !take_solids(memo, chunk))
        return gr_no_memory(chunk->job->error);
    memo->digest = gr_digest_edits(salt, memo->digest, edits.items + memo->edit_count, edits.count - memo->edit_count);
    memo->edit_count = edits.count;
    chunk->has_heaps = memo->has_heaps |= chunk->has_heaps;
    chunk->solids = memo->solids;
    chunk->solid_index = memo->index;
    chunk->memo = memo;
    return GROTTO_OK;
}
