// The stratigraphic column: the beds from the top down, as tables that the kernels look a depth up in. It repeats.
#pragma once

#include "spec/spec.h"

enum {
    GR_COLUMN_ROWS = 2048,
    GR_COLUMN_UNIT = 127,
    GR_STEP_METRES = 2, // in GR_COLUMN_UNIT of a row's `step`
};

// Each pair is this row's value and the next one's, so that one load is enough to interpolate.
typedef struct gr_bed_row {
    int8_t ledge[2];  // from -1 for a hard bed, which stands out, to 1
    int8_t step[2];   // the height above the middle of the bed
    int8_t inside[2]; // 0 where two beds meet, rising to 1
    uint8_t number;   // of the bed; it wraps
    uint8_t stratum;
} gr_bed_row;

typedef struct gr_tint_row {
    uint8_t colour[3];
    uint8_t affinity; // the lesser of the strata that meet near here
} gr_tint_row;

typedef struct gr_rock_column {
    gr_bed_row beds[GR_COLUMN_ROWS];
    gr_tint_row tints[GR_COLUMN_ROWS];
    uint8_t materials[GR_MAX_STRATA]; // of each stratum
    double thickness;                 // of the whole
} gr_rock_column;

// `scale` enlarges the beds that the spec does not size itself.
void gr_rock_column_make(const gr_spec *spec, uint64_t key, double scale, gr_rock_column *column);
