// What any piece of work needs from the thread that runs it.
#pragma once

#include "base/arena.h"
#include "base/kernel.h"

#include <grotto/crew.h>

typedef struct gr_job {
    gr_arena *scratch; // the caller rewinds it when the work is done
    gr_isa isa;
    const grotto_cancel *cancel;
    grotto_error *error;
    const grotto_crew *crew; // may be NULL; see crew.h
} gr_job;
