// What a level 0 chunk's solids do to the signs of its samples. With that a small patch need not carve them again,
// however many they are. Taking the greatest or least of two values commutes with comparing them to a threshold, so
// the limits (see limits.h) are kept only as the sides of the thresholds that they are on.
#pragma once

#include "field/internal.h"
#include "field/limits.h"

// All zeros is a chunk with no solids.
typedef struct gr_signs {
    bool has_shapes;
    uint8_t samples[GR_CELLS][GR_CELLS][GR_CELLS]; // by Z, Y and X
} gr_signs;

// The signs of the chunks that a patch's samples are in, by Z, Y and X from the one with its first.
typedef struct gr_patch_signs {
    const gr_signs *chunks[2][2][2];
    bool fall_short; // they cannot tell whether the patch has a thin wall, so its samples may be wrong
} gr_patch_signs;

// Carves the spec's shapes if they are not there yet, and then the edits. After a failure the signs are of no use.
grotto_status gr_signs_carve(gr_signs *signs, const gr_field *field, grotto_chunk_key key, grotto_edits edits,
                             const gr_job *job);

// For a patch of at most GR_CELLS samples a side, whose edits follow those in the signs, in a cave where all can be
// dug. It then gives only signs.
void gr_patch_start_from(gr_chunk_field *patch, gr_patch_signs *signs);

// Sets the limits of every sample of such a patch to values with those signs.
void gr_unpack_patch_signs(const gr_chunk_field *patch, gr_limits *limits);
