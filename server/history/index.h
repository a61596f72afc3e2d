// Which edits touch which chunk: a crit-bit tree for each level, over the Morton codes of the chunks' places. Every
// subtree is a box of space, so one tree finds both a chunk and the chunks in a region.
//
// A fork shares its base's trees, and copies the path to each chunk that it touches. A line changes only nodes that it
// made itself, so whatever is found from a line was made by that line or by one that it descends from. Such an ancestor
// may have gone on since the fork, and readers leave out its later edits by their numbers.
#ifndef GROTTOD_HISTORY_INDEX_H
#define GROTTOD_HISTORY_INDEX_H

#include "history/history.h"

typedef struct line line;

typedef struct index_node {
    line *owner;
    struct index_node *next_owned;
    uint32_t place[3]; // of some chunk beneath, made positive
    uint32_t newest;   // no edit beneath has a higher number
    int split;         // the highest Morton bit in which the chunks beneath differ: 3 * bit + axis. -1 in a cell
} index_node;

// The edits of one line that touch one chunk.
typedef struct cell {
    index_node node;
    uint32_t *numbers; // rising
    size_t count, capacity;
    // The last line before this one to touch the chunk, and how many of its edits came before the fork.
    const struct cell *earlier;
    size_t earlier_count;
} cell;

typedef struct chunk_index {
    index_node *trees[GROTTO_MAX_LOD + 1];
    index_node *owned; // a list, to free them by
    size_t bytes;
} chunk_index;

// NULL if no edit has touched the chunk.
const cell *index_find(const chunk_index *index, grotto_chunk_key key);
// The owner's cell for the chunk, made if need be, which is about to get the edit `number`. A new one has in `earlier`
// the cell that it replaces.
cell *index_claim(chunk_index *index, line *owner, grotto_chunk_key key, uint32_t number);
// Visits the cells in a region that may have an edit numbered `since` or higher.
typedef void index_visitor(void *context, grotto_chunk_key key, const cell *found);
void index_visit(const chunk_index *index, const chunk_region *region, uint32_t since, index_visitor *visit,
                 void *context);
void index_free(chunk_index *index);

#endif
