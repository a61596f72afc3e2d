// The stratigraphic column: the rock's beds from the top down, repeating. A stratum is one or more beds of a material.
// The column is cut into rows of equal thickness, so that a kernel can look a depth up.
#pragma once

#include "geology/materials.h"

enum {
    GR_COLUMN_ROWS = 2048,
    GR_COLUMN_UNIT = 127, // what 1 is stored as in a row's signed bytes
    GR_STEP_METRES = 2,   // the height that a `step` of GR_COLUMN_UNIT stands for
};

// Each pair is this row's value and the next one's, so that one load is enough to interpolate.
typedef struct gr_bed_row {
    int8_t ledge[2];  // from -1 for a hard bed, which stands out of a wall, to 1 for a soft one
    int8_t step[2];   // the row's height above the middle of its bed
    int8_t inside[2]; // 0 where two beds meet, rising to 1
    uint8_t number;   // of the bed from the top, modulo 256
    uint8_t stratum;
} gr_bed_row;

typedef struct gr_tint_row {
    uint8_t colour[3];
    uint8_t affinity; // how far the colour may mix across a contact: the least affinity of the strata near this row
} gr_tint_row;

typedef struct gr_rock_column {
    gr_bed_row beds[GR_COLUMN_ROWS];
    gr_tint_row tints[GR_COLUMN_ROWS];
    uint8_t materials[GR_MAX_STRATA]; // of each stratum
    double thickness;                 // of one repeat, in metres
    bool has_undiggable;              // strata that cannot be dug
    // If so, how many rows the top of each row is from the nearest of them; negative inside one. The first comes again
    // at the end.
    int16_t to_undiggable[GR_COLUMN_ROWS + 1];
    int32_t thinnest_undiggable; // in rows, to within one; more than the column has if there is none
} gr_rock_column;

// Rows that follow one another, past the end of the column if need be.
typedef struct gr_layer_rows {
    uint32_t first, count;
} gr_layer_rows;

// The rows round this one whose strata are all among `strata`, which has a bit for each. None if its own is not.
gr_layer_rows gr_layer_round(const gr_rock_column *column, uint32_t row, uint64_t strata);

// `scale` enlarges the beds that the spec does not size itself.
void gr_rock_column_make(const gr_spec *spec, const gr_lithology *lithology, const gr_material_table *materials,
                         uint64_t key, double scale, gr_rock_column *column);
