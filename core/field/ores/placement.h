// Placing the deposits of a bounded cave, or of one region.
#pragma once

#include "field/ores/ores.h"
#include "plan/index.h"

typedef struct gr_deposit_set {
    gr_deposits deposits;
    gr_index index; // of their boxes
} gr_deposit_set;

typedef struct gr_ore_request {
    bool regional; // which of the spec's ores to place; see gr_is_regional
    bool
        strict; // a deposit that finds no room is an error. Otherwise it is left out, since a chunk must always be made
    uint64_t key;
    gr_box limits;                 // they are cut to this
    const gr_deposit_set *earlier; // NULL, or deposits that have taken their rock already
} gr_ore_request;

grotto_status gr_place_ores(const gr_field *field, const gr_ore_request *request, const gr_job *job, gr_arena *arena,
                            gr_deposit_set *placed);
