// The patches of plain cells: those whose signs alone settle that they hold one disc. Nearly all cells are plain.
#pragma once

#include <stdint.h>

enum {
    GR_MOST_PLAIN_TRIANGLES = 4,
    GR_PLAIN_EDGES_SHIFT = 52,
};

// By a cell's air corners; 0 unless it is plain. The lowest hex digit counts the triangles, each three digits above it
// are the edges of one, and the top three hold a bit for each crossed edge.
extern const uint64_t gr_plain_cases[256];
