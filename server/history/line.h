// A line is a run of edited caves, each the child of the one before. An edit extends its parent's line, or forks a new
// one if that already goes on. An edit's number is its place in the history since the root. Effects have numbers too,
// though a record's `edit_count` leaves them out.
#ifndef GROTTOD_HISTORY_LINE_H
#define GROTTOD_HISTORY_LINE_H

#include "common/table.h"
#include "history/index.h"

#include <grotto/save.h>
#include <uv.h>

// The caves of one root. They are told by the digits that their ids start with, so two roots may happen to share one.
typedef struct family {
    table_entry entry;
    char digits[GROTTO_ROOT_DIGITS];
    size_t references; // guarded by the history's own lock
    uv_rwlock_t lock;  // of `caves` and of every line. Only adding an edit and freeing a line write
    table caves;
} family;

struct line {
    family *family;
    edited_cave *base; // the parent of its first cave, which it holds; NULL for a root
    uint64_t serial;   // above 0, and never given again
    uint32_t first_number;
    // How many forks lie between it and the root, and a line further up. These are Myers's (1983) skew-binary jumps,
    // which reach any depth in a logarithmic number of steps.
    uint32_t depth;
    const line *jump;
    atomic_size_t references;
    edited_cave **caves;
    size_t cave_count, cave_capacity;
    grotto_edit *edits;
    size_t edit_capacity;
    chunk_index index;
    chunk_index marks; // of those edits alone, at level 0
    size_t bytes;      // besides the indices'
};

struct edited_cave {
    table_entry entry;
    line *line;
    const edited_cave *parent; // NULL for a root
    cave_record record;
    uint32_t end; // the number after its last edit
    char *meta;
    atomic_bool deleted; // from the store. The same edits may make it again
};

// The newest edits of a cave that touch a chunk: the first `count` of one cell. The rest are in the cells before it.
typedef struct touches {
    const cell *cell; // NULL if there are none
    size_t count;
} touches;

// These need the family's lock. `parent` may be NULL.
edited_cave *line_append(family *home, edited_cave *parent, const cave_record *record, const grotto_request *request,
                         const footprint *print, atomic_size_t *bytes);
void line_free(line *run, atomic_size_t *bytes);
// The cave, or else the newest of its ancestors that is on this line; NULL if none is.
const edited_cave *line_newest_ancestor(const line *run, const edited_cave *cave);
size_t cell_count_below(const cell *found, uint32_t number);
// `found` is from an index of the cave's line, or NULL.
touches line_touches(const edited_cave *cave, const cell *found);

#endif
