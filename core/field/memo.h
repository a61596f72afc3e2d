// What a much dug chunk keeps from one build to the next, so that a dig costs only what is near it: its solids,
// what they make of its samples, what was found between the samples, and its shell. A finding is kept only if it is a
// pure function of its place and the solids within a shortlist's margin of that, and is forgotten when a new solid
// comes so near. So a memo changes no byte.
#pragma once

#include "field/internal.h"
#include "spec/solid_data.h"

enum {
    GR_MEMO_FEWEST_EDITS = 128, // fewer are applied about as quickly as a memo is made
    GR_MEMO_SIDE = GR_LIMITS_SIDE / GR_BRICK,
    GR_MEMO_COVERS = 8, // in a cell; more are not kept
};

// A finding that is all zeros is unknown.
typedef struct gr_known_plane {
    float share, slope; // see redistance.c
} gr_known_plane;

typedef struct gr_known_crossing {
    float ends[2]; // the samples that the search started from
    float share, normal[3];
} gr_known_crossing;

typedef struct gr_known_cover {
    uint32_t place; // within the cell, and above 0
    uint8_t cover[4];
} gr_known_cover;

// What a cell has of each.
typedef enum gr_finding {
    GR_PLANES,    // a gr_known_plane for each limit, and in that for each axis
    GR_CROSSINGS, // a gr_known_crossing for each axis
    GR_COVERS,    // GR_MEMO_COVERS of gr_known_cover
    GR_FINDINGS,
} gr_finding;

// What a chunk's solids do.
typedef struct gr_solids_summary {
    bool changes_material, fills, adds_undiggable;
    gr_box digs, paints; // round those of its edits
} gr_solids_summary;

// For one chunk of one cave, and one thread at a time.
typedef struct gr_memo {
    size_t edit_count;          // that it has taken
    uint64_t digest;            // of those
    uint64_t lineage;           // that they came with
    gr_data_list data;          // theirs, held so that no other can take its address
    gr_solids solids;           // as the chunk's, from malloc
    GR_LIST(grotto_edit) marks; // among them
    bool has_heaps;
    gr_slab_index index;
    gr_arena index_arena;
    gr_box reach;      // round the `carved` solids
    uint32_t carved;   // how many of the solids are in `limits`
    gr_limits *limits; // NULL until some are
    gr_limits *mended; // the same with their joins mended, except round `unmended`; or NULL
    gr_box unmended;
    gr_solids_summary summary; // of the first `summed` solids
    uint32_t summed;
    unsigned char *bricks[GR_FINDINGS][GR_MEMO_SIDE * GR_MEMO_SIDE * GR_MEMO_SIDE]; // of cells; NULL while unused
    gr_arena arena;
    struct gr_kept_shell *shell; // or NULL; see pipeline/layers/kept_shell.h
    gr_box unmeshed;             // round the solids that have come since
    gr_arena shell_arena;
} gr_memo;

// A new memo is all zeros, and from malloc. This takes NULL.
void gr_memo_free(void *memo);
size_t gr_memo_bytes(const gr_memo *memo);

// Folds more edits into a digest. Under a salt that they cannot guess, users cannot make two collide.
uint64_t gr_digest_edits(uint64_t salt, uint64_t digest, const grotto_edit *edits, size_t count);

// Gives its edits to a chunk that was opened with none. If they go on from the memo's, only the new ones cost much;
// otherwise the memo starts afresh. It must outlive the chunk, and is of no more use if any work on that fails.
// Of two lists with the same `lineage`, unless that is 0, one must start with the other.
grotto_status gr_chunk_field_resume(gr_chunk_field *chunk, gr_memo *memo, uint64_t salt, uint64_t lineage,
                                    grotto_edits edits);

// The findings of the cell whose lowest corner is this sample, which is one of the limits'. NULL when memory runs out.
void *gr_memo_cell(gr_memo *memo, gr_finding kind, const int at[3]);
