// Why something failed, as the client will be told (RFC 9457). A function that can fail returns one, or NULL; the
// caller owns it, and frees it with free().
#ifndef GROTTOD_COMMON_PROBLEM_H
#define GROTTOD_COMMON_PROBLEM_H

#include "common/text.h"

typedef struct problem {
    unsigned status;    // HTTP's
    grotto_error cause; // the words, and the place in the input; its own status is not used
} problem;

__attribute__((format(printf, 2, 3), returns_nonnull)) problem *problem_new(unsigned status, const char *format, ...);
// NULL for GROTTO_OK.
problem *problem_from_core(grotto_status status, const grotto_error *error);
problem *problem_copy(const problem *fault);
grotto_bytes problem_write(const problem *fault);
// Whether an errno says that a disk, a quota or a file is full.
bool means_disk_full(int number);

#endif
