// A list of edits with a spatial index, as a grotto_history.
#include "base/error.h"
#include "base/hash.h"
#include "pipeline/range.h"
#include "plan/index.h"

#include <grotto/digging.h>
#include <stdatomic.h>
#include <stdlib.h>

// What one box of the index stands for.
typedef struct log_entry {
    uint32_t edit;
    uint64_t version; // a hash of the history up to that edit; 0 if adding it failed
} log_entry;

struct grotto_log {
    grotto_history history;
    const grotto_cave *cave;
    GR_LIST(grotto_edit) edits;
    GR_LIST(log_entry) entries; // by the index's ids
    gr_index index;
    uint64_t version;
    gr_arena arena;
};

// At level 0 it is shrunk, so that it overlaps no neighbour's. A coarser chunk feels edits from farther off.
static gr_box box_of(const grotto_log *log, grotto_chunk_key first, grotto_chunk_key last) {
    const double voxel_size = log->cave->resolved->voxel_size;
    return gr_box_grow(gr_chunks_box(voxel_size, first, last),
                       first.lod ? gr_chunk_size(voxel_size, first.lod) / 2 : -voxel_size);
}

// An edit outside the bounds may touch only coarse chunks, so every search has to test it.
static gr_box box_of_edit(const grotto_log *log, const grotto_edit *edit) {
    grotto_chunk_key first, last;
    return grotto_edit_chunk_range(log->cave, edit, 0, &first, &last)
               ? box_of(log, first, last)
               : gr_box_around((gr_vec3){0}, GROTTO_MAX_COORDINATE);
}

static bool touches_any(const grotto_log *log, const grotto_edit *edit, const grotto_chunk_key *keys, size_t count) {
    for (size_t at = 0; at < count; at++)
        if (grotto_edit_touches(log->cave, edit, keys[at]))
            return true;
    return false;
}

// The entries near the box, in order; of those only the ones that touch one of the keys, if there are any.
static bool find_entries(const grotto_log *log, gr_box box, const grotto_chunk_key *keys, size_t key_count,
                         grotto_edit_filter filter, gr_arena *scratch, gr_ids *found) {
    if (!gr_index_find(&log->index, box, scratch, found))
        return false;
    uint32_t kept = 0;
    for (uint32_t at = 0; at < found->count; at++) {
        const log_entry *entry = &log->entries.items[found->items[at]];
        if (!entry->version || entry->edit < filter.first)
            continue;
        const grotto_edit *edit = &log->edits.items[entry->edit];
        if ((!filter.only_marks || edit->op == GROTTO_MARK) && (!key_count || touches_any(log, edit, keys, key_count)))
            found->items[kept++] = found->items[at];
    }
    found->count = kept;
    gr_sort_ids(found);
    return true;
}

static bool find_for_chunk(const grotto_log *log, grotto_chunk_key key, uint32_t layers, gr_arena *scratch,
                           gr_ids *found) {
    grotto_chunk_key sources[GROTTO_MAX_CHUNK_SOURCES];
    const size_t count = grotto_chunk_sources(key, layers, sources);
    gr_box box = gr_box_empty();
    for (size_t at = 0; at < count; at++)
        box = gr_box_union(box, box_of(log, sources[at], sources[at]));
    return find_entries(log, box, sources, count, (grotto_edit_filter){0}, scratch, found);
}

static bool copy_edits(const grotto_log *log, gr_ids found, grotto_edits *edits) {
    edits->items = calloc(found.count + 1, sizeof *edits->items);
    for (; edits->items && edits->count < found.count; edits->count++)
        edits->items[edits->count] = log->edits.items[log->entries.items[found.items[edits->count]].edit];
    return edits->items;
}

static bool some_edits_in(void *context, grotto_chunk_key first, grotto_chunk_key last, grotto_edit_filter filter,
                          grotto_edits *edits) {
    const grotto_log *log = context;
    gr_arena scratch = {0};
    gr_ids found = {0};
    *edits = (grotto_edits){0};
    const bool copied =
        find_entries(log, box_of(log, first, last), NULL, 0, filter, &scratch, &found) && copy_edits(log, found, edits);
    gr_arena_free(&scratch);
    return copied;
}

static bool edits_in(void *context, grotto_chunk_key first, grotto_chunk_key last, grotto_edits *edits) {
    return some_edits_in(context, first, last, (grotto_edit_filter){0}, edits);
}

// Without the memory to search, the whole log's version is still right, though it shares nothing with the next.
static uint64_t version_of(void *context, grotto_chunk_key key, uint32_t layers) {
    const grotto_log *log = context;
    gr_arena scratch = {0};
    gr_ids found = {0};
    uint64_t version = log->version;
    if (find_for_chunk(log, key, layers, &scratch, &found))
        version = found.count ? log->entries.items[found.items[found.count - 1]].version : 0;
    gr_arena_free(&scratch);
    return version;
}

grotto_log *grotto_log_create(const grotto_cave *cave) {
    static atomic_uint_least64_t next_lineage = UINT64_C(1) << 63; // above those of a caller's own histories
    grotto_log *log = malloc(sizeof *log);
    if (log)
        *log = (grotto_log){{edits_in, version_of, log, some_edits_in, .lineage = next_lineage++}, .cave = cave};
    return log;
}

void grotto_log_free(grotto_log *log) {
    if (!log)
        return;
    grotto_edits_release(grotto_log_edits(log));
    gr_arena_free(&log->arena);
    free(log);
}

// The canonical text is hashed, because a struct's padding and unused members may hold anything.
static grotto_status hash_edits(const grotto_log *log, grotto_edits edits, uint64_t *hash, grotto_error *error) {
    grotto_bytes text;
    GR_TRY(grotto_request_write(log->cave->spec, &(grotto_request){.edits = edits}, &text, error));
    *hash = log->version;
    for (size_t at = 0; at < text.size; at++)
        *hash = gr_hash(*hash, text.data[at]);
    grotto_bytes_free(&text);
    return GROTTO_OK;
}

grotto_status grotto_log_add(grotto_log *log, grotto_edits edits, grotto_error *error) {
    uint64_t hash = 0;
    GR_TRY(hash_edits(log, edits, &hash, error));
    const uint32_t first_edit = log->edits.count, first_entry = log->entries.count;
    for (size_t at = 0; at < edits.count; at++) {
        if (GR_PUSH(&log->arena, &log->entries, (log_entry){.edit = log->edits.count}) &&
            GR_PUSH(&log->arena, &log->edits, edits.items[at]) &&
            gr_index_add(&log->index, &log->arena, box_of_edit(log, &edits.items[at])))
            continue;
        log->edits.count = first_edit;
        log->entries.count = log->index.boxes.count;
        return gr_no_memory(error);
    }
    grotto_edits_retain(edits);
    log->history.length = log->edits.count;
    for (uint32_t at = first_entry; at < log->entries.count; at++)
        log->version = log->entries.items[at].version = gr_hash(hash, at - first_entry) | 1;
    return GROTTO_OK;
}

const grotto_history *grotto_log_history(const grotto_log *log) {
    return &log->history;
}

grotto_edits grotto_log_edits(const grotto_log *log) {
    return (grotto_edits){log->edits.items, log->edits.count};
}

grotto_status grotto_log_find(const grotto_log *log, grotto_chunk_key key, uint32_t layers, grotto_edits *edits,
                              grotto_error *error) {
    *edits = (grotto_edits){0};
    GR_TRY(gr_check_key(key, error));
    gr_arena scratch = {0};
    gr_ids found = {0};
    const bool copied = find_for_chunk(log, key, layers, &scratch, &found) && copy_edits(log, found, edits);
    gr_arena_free(&scratch);
    return copied ? GROTTO_OK : gr_no_memory(error);
}
