// The slips that people make when they type JSON. A parser says what it expected, at the place where it gave up, which
// is often a line past the slip.
#pragma once

#include <stddef.h>

typedef struct gr_slip {
    const char *advice; // what is wrong and how to mend it; NULL if the text has no slip that is known
    size_t offset;      // of the byte to change
    int line, column;   // of that byte, from 1, in characters
} gr_slip;

// The first slip in a text that does not parse.
gr_slip gr_find_slip(const char *text, size_t size);
