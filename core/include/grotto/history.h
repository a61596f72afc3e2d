// How the library asks for an edited cave's edits, when it cannot say beforehand which it will need.
#ifndef GROTTO_HISTORY_H
#define GROTTO_HISTORY_H

#include <grotto/grotto.h>

#ifdef __cplusplus
extern "C" {
#endif

// A NULL history stands for an unedited cave. The functions are called on whichever thread was given the history.
typedef struct grotto_history {
    // In order, at least the edits that touch a level 0 chunk from `first` to `last` inclusive. The library frees
    // `items` with free(). False if memory runs out.
    bool (*edits_in)(void *context, grotto_chunk_key first, grotto_chunk_key last, grotto_edits *edits);
    // A number that is the same in two histories of one cave only if the same edits touch what these layers of the
    // chunk are made from; 0 if none does. What was made of a chunk is kept under it, and so outlives digs elsewhere.
    uint64_t (*version_of)(void *context, grotto_chunk_key key, uint32_t layers);
    void *context;
} grotto_history;

#ifdef __cplusplus
}
#endif

#endif
