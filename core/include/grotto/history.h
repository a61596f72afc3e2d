// How the library asks for an edited cave's edits, when it cannot say beforehand which it will need.
#ifndef GROTTO_HISTORY_H
#define GROTTO_HISTORY_H

#include <grotto/grotto.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct grotto_edit_filter {
    size_t first;    // leaves out this many from the start of the whole history, effects included
    bool only_marks; // edits other than those with the op GROTTO_MARK may be left out
} grotto_edit_filter;

// A NULL history stands for an unedited cave. The functions are called on whichever thread was given the history.
typedef struct grotto_history {
    // In order, at least the edits that touch a level 0 chunk from `first` to `last` inclusive. The library frees
    // `items` with free(). False if memory runs out.
    bool (*edits_in)(void *context, grotto_chunk_key first, grotto_chunk_key last, grotto_edits *edits);
    // A number that is the same in two histories of one cave only if the same edits touch what these layers of the
    // chunk are made from; 0 if none does. What was made of a chunk is kept under it, and so outlives digs elsewhere.
    uint64_t (*version_of)(void *context, grotto_chunk_key key, uint32_t layers);
    void *context;

    // The rest may be zero. With them a dig in a much dug chunk reads only the edits that are new, or that it needs.
    bool (*some_edits_in)(void *context, grotto_chunk_key first, grotto_chunk_key last, grotto_edit_filter filter,
                          grotto_edits *edits);
    size_t length;    // in edits, effects included
    uint64_t lineage; // below 2^63. Of two histories of one cave that have the same, one must start with the other
} grotto_history;

// Where a chunk's edits come from, for a caller that can tell which of them are new.
typedef struct grotto_edit_source {
    // Above 0. Of two lists with the same cave, chunk, layers and lineage, one must start with the other.
    uint64_t lineage;
    // Makes `edits` the chunk's, with realloc(). They come as an earlier call for this lineage left them, or empty.
    // False if memory runs out.
    bool (*update)(void *context, grotto_edits *edits);
    void *context;
} grotto_edit_source;

// As grotto_chunk_build, but without `def->edits`. A much dug chunk then reads only the edits that it has not seen.
grotto_status grotto_chunk_build_from(const grotto_cave *cave, const grotto_chunk_def *def, grotto_edit_source source,
                                      grotto_worker *worker, grotto_chunk *chunk, grotto_error *error);

#ifdef __cplusplus
}
#endif

#endif
