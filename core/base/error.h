// Filling in a grotto_error, which may be NULL. Each gr_fail returns the status that it records.
#pragma once

#include <grotto/grotto.h>

// Returns from the calling function unless the call succeeds.
#define GR_TRY(call)                                                                                                   \
    do {                                                                                                               \
        const grotto_status tried = (call);                                                                            \
        if (tried != GROTTO_OK)                                                                                        \
            return tried;                                                                                              \
    } while (0)

__attribute__((format(printf, 4, 5))) void gr_record_error(grotto_error *error, grotto_status status,
                                                           const char *pointer, const char *format, ...);

// Macros, so that the analyser sees that a failure is never GROTTO_OK. `status` is evaluated twice.
#define gr_fail_at(error, status, pointer, ...) (gr_record_error(error, status, pointer, __VA_ARGS__), (status))
#define gr_fail(error, status, ...) gr_fail_at(error, status, "", __VA_ARGS__)

static inline grotto_status gr_no_memory(grotto_error *error) {
    return gr_fail(error, GROTTO_NO_MEMORY, "There is not enough memory.");
}

static inline grotto_status gr_check_cancel(const grotto_cancel *cancel, grotto_error *error) {
    if (cancel && cancel->requested(cancel->context))
        return gr_fail(error, GROTTO_CANCELLED, "The work was cancelled.");
    return GROTTO_OK;
}
