// Numbers as text, the same in every locale. Each form is valid in JSON, OBJ and SVG; the number must be finite.
#pragma once

#include "base/buffer.h"

typedef struct gr_number_text {
    char text[32];
} gr_number_text;

// The fewest digits that read back as exactly this number. Negative zero is "0".
gr_number_text gr_number(double value);
void gr_buffer_number(gr_buffer *buffer, double value);
// Rounded to 0 to 9 decimals, with no zeros at the end of them.
void gr_buffer_rounded(gr_buffer *buffer, double value, int decimals);
