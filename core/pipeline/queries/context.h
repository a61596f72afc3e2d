// What every kind of query works with: the cave in one state, and the cached products of its level 0 chunks.
#pragma once

#include "base/error.h"
#include "pipeline/stage.h"
#include "query/cache.h"
#include "query/shell.h"

enum {
    GR_RECENT_SHELLS = 512
};

typedef struct gr_recent_shell {
    int32_t x, y, z;
    const gr_shell *shell; // NULL in an empty slot
    const gr_cached *held;
} gr_recent_shell;

struct grotto_query {
    grotto_query_def def;
    gr_job job; // between gr_query_begin and gr_query_end
    size_t chunks_made;
    gr_clearances clearances;
    gr_box extent;  // holds all the cave's wall that a chunk can be asked for
    gr_arena names; // of the rooms and passages in the last answer
    // The shells last used, by their place, so that most rays take no lock and ask the history nothing.
    gr_recent_shell recent[GR_RECENT_SHELLS];
    size_t recent_bytes;
};

// Every public call runs between these two. The end takes back the scratch memory, and returns `status`.
void gr_query_begin(grotto_query *query, grotto_error *error);
grotto_status gr_query_end(grotto_query *query, grotto_status status);

// At least the edits that these layers of a chunk depend on. Free `items` with free().
grotto_status gr_query_edits(grotto_query *query, grotto_chunk_key key, uint32_t layers, grotto_edits *edits);

// One kind of thing that is made of a chunk and cached. Its address is part of the key.
typedef struct gr_product {
    uint32_t layers; // it depends on the edits that these layers of the chunk depend on, and on no others
    // `chunk` has the key, those layers and those edits. It may hold other products meanwhile. What it takes of the
    // job's scratch arena is given back afterwards.
    grotto_status (*make)(grotto_query *query, const grotto_chunk_def *chunk, gr_cached *made);
    bool unedited; // it is made of the cave without its edits, and so serves every state of it
} gr_product;

// Finds the product or makes it, which counts against the chunk limit. Give it back with gr_cache_release.
grotto_status gr_query_hold(grotto_query *query, const gr_product *product, grotto_chunk_key key,
                            const gr_cached **held);

extern const gr_product gr_shell_product; // a gr_shell

// Only for gr_query_shell.
grotto_status gr_query_fetch_shell(grotto_query *query, grotto_chunk_key key, gr_recent_shell *slot);

// The same with nothing to give back. The shell lasts until this is next called.
static inline grotto_status gr_query_shell(grotto_query *query, grotto_chunk_key key, const gr_shell **shell) {
    gr_recent_shell *slot = &query->recent[(uint32_t)(key.x + 11 * key.z + 121 * key.y) % GR_RECENT_SHELLS];
    if (!slot->shell || slot->x != key.x || slot->y != key.y || slot->z != key.z)
        GR_TRY(gr_query_fetch_shell(query, key, slot));
    *shell = slot->shell;
    return GROTTO_OK;
}
