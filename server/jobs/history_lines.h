// What history.c builds and history_read.c reads. An edit's number is its place in the history since the root.
#ifndef GROTTOD_JOBS_HISTORY_LINES_H
#define GROTTOD_JOBS_HISTORY_LINES_H

#include "common/table.h"
#include "jobs/history.h"

#include <uv.h>

// The edits of one line that touch one chunk.
typedef struct cell {
    table_entry entry;
    grotto_chunk_key key;
    uint32_t *numbers; // rising
    size_t count, capacity;
} cell;

typedef struct line {
    revision *base; // the parent of its first cave, which it holds; NULL for a root
    uint32_t first_number;
    size_t references, bytes;
    revision **revisions;
    size_t revision_count, revision_capacity;
    grotto_edit *edits;
    size_t edit_capacity;
    table cells;
} line;

// Never changes.
struct revision {
    table_entry entry;
    line *line;
    cave_record record;
};

struct history {
    uv_mutex_t lock;
    table revisions;
    atomic_size_t bytes;
};

#endif
