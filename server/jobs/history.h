// The edits of the edited caves that are in memory, indexed by chunk. Any thread may call these functions.
//
// Caves form a tree, which is kept as lines: runs of caves, each the child of the one before. An edit extends its
// parent's line, or forks a new one if that already goes on; nothing is copied. A cave's edits are a prefix of its own
// line and of each line that it forked from, so a chunk costs one look-up a fork, and then only the edits that touch
// it.
#ifndef GROTTOD_JOBS_HISTORY_H
#define GROTTOD_JOBS_HISTORY_H

#include "jobs/footprint.h"
#include "store/store.h"

#include <stdatomic.h>

typedef struct history history;
// An edited cave. Holding one keeps its line in memory. NULL stands for a root, wherever one is read.
typedef struct revision revision;

history *history_new(void);
void history_free(history *all);
const atomic_size_t *history_bytes(const history *all);

// These give the caller a revision to release. history_find gives NULL for a cave that is not in memory.
revision *history_find(history *all, const cave_id *id);
revision *history_extend(history *all, revision *parent, const cave_record *record, grotto_edits edits,
                         const footprint *print);
void history_release(history *all, revision *cave);
// The cave was deleted: history_find will not give it.
void history_forget(history *all, const cave_id *id);
const cave_record *revision_record(const revision *cave);

// The newest of the cave and its ancestors to touch the chunk, or NULL. It lives as long as `cave` is held. Here and
// below, a chunk whose `layers` include seams is also touched by what touches the coarser chunk that holds it.
const cave_id *history_last_change(history *all, const revision *cave, grotto_chunk_key key, uint32_t layers);
// False if `id` is neither the cave nor one of its edited ancestors.
bool history_find_ancestor(history *all, const revision *cave, const cave_id *id, uint32_t *edit_count);

// The chunks of some levels that overlap a box.
typedef struct chunk_region {
    int32_t first_lod, last_lod;
    grotto_box box;
    double chunk_size; // at level 0
} chunk_region;

// Copies, in order. Free `items` with free().
grotto_edits history_edits_of_chunk(history *all, const revision *cave, grotto_chunk_key key, uint32_t layers);
grotto_edits history_edits_in_region(history *all, const revision *cave, const chunk_region *region);
grotto_edits history_edits_from(history *all, const revision *cave, size_t first, size_t most);

typedef struct change {
    grotto_chunk_key key;
    const cave_record *by; // lives as long as the cave is held
} change;

// The chunks that any edit after the first `since` touches, in the order of their keys. Free the array with free().
change *history_changes(history *all, const revision *cave, uint32_t since, const chunk_region *region, size_t *count);

#endif
