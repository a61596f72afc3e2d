// A chamber's size and its sound, measured in the field before any edits.
#pragma once

#include "field/field.h"
#include "query/mouths.h"

typedef struct gr_acoustics {
    double volume; // of its air, in cubic metres
    double reverb; // the seconds in which a sound of 1 kHz dies away by 60 dB
} gr_acoustics;

grotto_status gr_measure_chamber(const gr_field *field, const gr_clearances *clearances, const gr_region *region,
                                 const gr_chamber *chamber, gr_mouths mouths, const gr_job *job,
                                 gr_acoustics *measured);
