// Several byte streams, called runs, that are appended to in any order and share one scratch file. Reading gives all of
// run 0, then all of run 1, and so on.
#pragma once

#include "base/buffer.h"

enum {
    GR_SPOOL_RUNS = 10
};

// All zeros is an empty spool held in memory.
typedef struct gr_spool {
    FILE *file;
    uint64_t spared;                   // how many bytes go to memory before any goes to the file
    uint64_t size, kept, written;      // in bytes: all that was appended, and what of that is in memory and in the file
    gr_buffer held[GR_SPOOL_RUNS];     // each run's last bytes, until they fill a segment
    gr_buffer segments[GR_SPOOL_RUNS]; // where each run's bytes are
    struct {
        size_t run, segment, offset;
    } next; // to be read
} gr_spool;

grotto_status gr_spool_append(gr_spool *spool, size_t run, const void *bytes, size_t size, grotto_error *error);
// Ends the writing, before any reading, and finds out whether all of it reached the file.
grotto_status gr_spool_flush(gr_spool *spool, grotto_error *error);
// Fills `bytes`, unless the spool ends first.
grotto_status gr_spool_read(gr_spool *spool, uint8_t *bytes, size_t capacity, size_t *count, grotto_error *error);
void gr_spool_free(gr_spool *spool);
