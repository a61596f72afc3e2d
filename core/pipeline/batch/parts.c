// Shares a batch's items out among parts. Items are first put in Morton order, so that each part needs few chunks, two
// threads seldom make the same one, and a batch that is larger than the cache still makes each only about once.
#include "pipeline/batch/batch.h"
#include "pipeline/queries/lists.h"

#include <stdlib.h>

enum {
    AXIS_BITS = 10, // so the order repeats every 8 km
    DIGITS = 1 << AXIS_BITS,
};

static const double cube_side = 8; // metres

// Bit N of a cube's number along an axis becomes bit 3 N.
static uint64_t spread(double coordinate) {
    uint64_t bits = (uint64_t)(int64_t)((coordinate + GROTTO_MAX_COORDINATE) / cube_side) % DIGITS;
    bits = (bits | bits << 16) & 0x030000FFU;
    bits = (bits | bits << 8) & 0x0300F00FU;
    bits = (bits | bits << 4) & 0x030C30C3U;
    return (bits | bits << 2) & 0x09249249U;
}

// A radix sort. Every item starts with a position.
static bool sort_by_place(gr_asked_list *list) {
    uint64_t *both = malloc(2 * list->count * sizeof *both), *from = both, *to = both + list->count;
    if (!both)
        return false;
    const size_t stride = list->items.size / list->count;
    for (size_t at = 0; at < list->count; at++) {
        const double *position = (const double *)(list->items.data + at * stride);
        from[at] = (spread(position[0]) | spread(position[2]) << 1 | spread(position[1]) << 2) << 32 | at;
    }
    for (int shift = 32; shift < 32 + 3 * AXIS_BITS; shift += AXIS_BITS) {
        uint32_t starts[DIGITS + 1] = {0};
        for (size_t at = 0; at < list->count; at++)
            starts[(from[at] >> shift) % DIGITS + 1]++;
        for (size_t digit = 0; digit < DIGITS; digit++)
            starts[digit + 1] += starts[digit];
        for (size_t at = 0; at < list->count; at++)
            to[starts[(from[at] >> shift) % DIGITS]++] = from[at];
        uint64_t *sorted = to;
        to = from;
        from = sorted;
    }
    for (size_t at = 0; at < list->count; at++)
        list->order[at] = (uint32_t)from[at];
    free(both);
    return true;
}

static size_t part_size(gr_list_kind kind) {
    return kind == GR_LIST_OF_PATHS ? 1 : GR_LONGEST_RUN;
}

bool gr_divide_into_parts(grotto_batch *batch) {
    size_t count = 0;
    for (gr_list_kind kind = 0; kind < GR_LIST_KINDS; kind++)
        count += (batch->lists[kind].count + part_size(kind) - 1) / part_size(kind);
    batch->parts = GR_ALLOC(&batch->arena, gr_asked_part, count);
    if (!batch->parts)
        return false;
    for (gr_list_kind kind = 0; kind < GR_LIST_KINDS; kind++) {
        gr_asked_list *list = &batch->lists[kind];
        list->order = GR_ALLOC(&batch->arena, uint32_t, list->count);
        list->answers = GR_ALLOC(&batch->arena, gr_answer_span, list->count);
        if (!list->order || !list->answers)
            return false;
        if (list->count == 1)
            list->order[0] = 0;
        if (list->count > 1 && !sort_by_place(list))
            return false;
        for (size_t first = 0; first < list->count; first += part_size(kind)) {
            const size_t end = first + part_size(kind) < list->count ? first + part_size(kind) : list->count;
            batch->parts[batch->part_count++] = (gr_asked_part){kind, (uint32_t)first, .end = (uint32_t)end};
        }
    }
    return true;
}

grotto_batch_info grotto_batch_describe(const grotto_batch *batch) {
    const gr_asked_list *lists = batch->lists;
    size_t bytes = sizeof *batch + batch->arena.reserved + batch->text_bytes;
    for (gr_list_kind kind = 0; kind < GR_LIST_KINDS; kind++)
        bytes += lists[kind].items.capacity;
    return (grotto_batch_info){lists[GR_LIST_OF_POINTS].count,
                               lists[GR_LIST_OF_RAYS].count,
                               lists[GR_LIST_OF_PATHS].count,
                               batch->part_count,
                               batch->chunks_made,
                               bytes};
}

void grotto_batch_free(grotto_batch *batch) {
    if (!batch)
        return;
    for (size_t at = 0; at < batch->part_count; at++) {
        gr_buffer_free(&batch->parts[at].text);
        grotto_path_search_free(batch->parts[at].search);
    }
    for (gr_list_kind kind = 0; kind < GR_LIST_KINDS; kind++)
        gr_buffer_free(&batch->lists[kind].items);
    gr_arena_free(&batch->arena);
    free(batch);
}
