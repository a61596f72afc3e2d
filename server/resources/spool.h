// Writes a finished export to a temporary file, a slice at a time, gzipped if that was asked for.
#ifndef GROTTOD_RESOURCES_SPOOL_H
#define GROTTOD_RESOURCES_SPOOL_H

#include "resources/answer.h"

#include <zlib.h>

// A file in $TMPDIR that has no name, so that no crash leaves it behind.
problem *spool_open(FILE **file);

// Starts zeroed.
typedef struct spooler {
    z_stream deflater;
    bool finished;
} spooler;

// Adds a few milliseconds' worth to the answer's file, and opens that the first time.
problem *spooler_copy_slice(spooler *self, grotto_export *source, answer *into);
void spooler_free(spooler *self);

#endif
