// The Marching Cubes table, for plain cells only. A cell is plain if the signs of its corners alone show that the wall
// in it is one disc. Nearly all cells are; patch.h works out the others.
#pragma once

#include <stdint.h>

enum {
    GR_MOST_PLAIN_TRIANGLES = 4,
    GR_PLAIN_EDGES_SHIFT = 52,
};

// Indexed by a cell's air bits; 0 unless it is plain. In hex digits from the lowest: the number of triangles, then
// three edge numbers for each triangle. The top three digits have a bit for each crossed edge.
extern const uint64_t gr_plain_cases[256];

// The three edges that meet at a plain cell's highest corner, which no cell before it has. In hex digits from the
// lowest: how many are crossed, then those in the order in which its triangles first use them, then the others.
extern const uint16_t gr_far_edges[256];
