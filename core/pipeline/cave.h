// A planned cave: all that its chunks are made from.
#pragma once

#include "field/field.h"

struct grotto_cave {
    grotto_spec *spec;
    gr_plan *plan;
    gr_field *field;
    const gr_spec *resolved; // the plan's
};
