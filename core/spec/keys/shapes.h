// The keys and solids that edits and a spec's shapes share.
#pragma once

#include "spec/keys/keys.h"

#define RADIUS_KEY GR_KEY("radius", number, grotto_edit, radius), .required = true, .min = 0.01, .max = 1024
#define CENTER_KEY GR_KEY("center", point, grotto_edit, center), .required = true
#define SIZE_KEY GR_KEY("size", triple, grotto_edit, size), .required = true, .min = 0.01, .max = GR_LONGEST_SHAPE
#define ROTATION_KEY                                                                                                   \
    GR_KEY("rotation", triple, grotto_edit, rotation), .fallback = "[0,0,0]", .min = -360, .max = 360,                 \
                                                       .about = "Degrees about X, then Y, then Z."
#define OP_KEY GR_KEY("op", keyword, grotto_edit, op), .fallback = "\"dig\"", .words = gr_op_words

extern const char *const gr_op_words[];
extern const gr_record gr_sphere_record, gr_capsule_record, gr_box_record;

grotto_status gr_check_box(gr_reader *reader, void *value);
// Holds a solid's material to its op.
grotto_status gr_check_op(gr_reader *reader, void *value);
