// Some tests try only a share of their cases, so that CI stays short. `./run thorough` has them try all.
#pragma once

#include <stdbool.h>
#include <stdlib.h>

static inline bool is_thorough(void) {
    return getenv("GROTTO_THOROUGH"); // NOLINT(concurrency-mt-unsafe): no test sets a variable
}
