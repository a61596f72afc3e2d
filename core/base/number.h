// Finite numbers as the shortest text that reads back exactly, for specs and edits, whose ids must survive being
// written and read. The text is the same in every locale and valid in JSON. Geometry uses decimal.h, which is faster.
#pragma once

#include "base/buffer.h"

typedef struct gr_number_text {
    char text[32];
} gr_number_text;

// The fewest digits that read back as exactly this number. Negative zero is "0".
gr_number_text gr_number(double value);
void gr_buffer_number(gr_buffer *buffer, double value);
