// The edits of the edited caves that are in memory, indexed by chunk. Any thread may call these functions.
//
// Each root's caves have a lock of their own. A chunk costs one look-up in a tree and then only the edits that touch
// it, however long the history and however many forks lie in it; line.h and index.h say how.
#ifndef GROTTOD_HISTORY_HISTORY_H
#define GROTTOD_HISTORY_HISTORY_H

#include "history/footprint.h"
#include "store/store.h"

#include <grotto/digging.h>
#include <stdatomic.h>

typedef struct history history;
// An edited cave. Holding one keeps its line in memory. NULL stands for a root, wherever one is read.
typedef struct edited_cave edited_cave;

history *history_new(void);
void history_free(history *all);
size_t history_bytes(const history *all);

// These give the caller a cave to release. history_find gives NULL for a cave that is not in memory.
edited_cave *history_find(history *all, const cave_id *id);
edited_cave *history_extend(history *all, edited_cave *parent, const cave_record *record, const grotto_request *request,
                            const footprint *print);
void history_release(history *all, edited_cave *cave);
// The cave was deleted: history_find will not give it.
void history_forget(history *all, const cave_id *id);
const cave_record *edited_cave_record(const edited_cave *cave);
// It lives as long as `cave` is held.
const edited_cave *edited_cave_parent(const edited_cave *cave);
// A copy of the request that made it.
grotto_request edited_cave_request(const edited_cave *cave);
// Lends `read` the same edits without a copy. It holds up the root's writers, and may call nothing else here.
void edited_cave_lend_edits(const edited_cave *cave, void (*read)(void *context, grotto_edits edits), void *context);

// The newest of the cave and its ancestors to touch what these layers of the chunk are made from, or NULL. It lives as
// long as `cave` is held.
const cave_id *history_last_change(const edited_cave *cave, grotto_chunk_key key, uint32_t layers);
// False if `id` is neither the cave nor one of its edited ancestors. `end` is for history_changes.
bool history_find_ancestor(const edited_cave *cave, const cave_id *id, uint32_t *end);

// The one of the cave and its ancestors whose request holds the edit at this offset, counted from 0 at the root and
// without effects.
const edited_cave *history_maker_of(const edited_cave *cave, uint32_t offset);

// The chunks of some levels that overlap a box.
typedef struct chunk_region {
    int32_t first_lod, last_lod;
    grotto_box box;
    double chunk_size; // at level 0
} chunk_region;

// The level 0 chunks from `first` to `last` inclusive.
chunk_region chunk_region_between(grotto_chunk_key first, grotto_chunk_key last);

// Copies, in order. Free `items` with free().
grotto_edits history_edits_of_chunk(const edited_cave *cave, grotto_chunk_key key, uint32_t layers);
grotto_edits history_edits_in_region(const edited_cave *cave, const chunk_region *region);
// Marks alone are found only at level 0.
grotto_edits history_some_edits(const edited_cave *cave, const chunk_region *region, grotto_edit_filter filter);
size_t history_length(const edited_cave *cave);
// For a grotto_edit_source. Neither takes NULL.
uint64_t history_lineage(const edited_cave *cave);
grotto_edits history_update_edits(const edited_cave *cave, grotto_chunk_key key, uint32_t layers, grotto_edits known);

// For the library. It serves for as long as `cave` is held, and takes NULL.
grotto_history history_view(const edited_cave *cave);

typedef struct change {
    grotto_chunk_key key;
    const cave_record *by; // lives as long as the cave is held
} change;

// The chunks that any edit after an ancestor's `end` touches, in the order of their keys. Free the array with free().
change *history_changes(const edited_cave *cave, uint32_t since, const chunk_region *region, size_t *count);

#endif
