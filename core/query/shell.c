// Bins a chunk's triangles by a counting sort. No triangle is wider than two cells, so the chunk's own cells make a
// better grid than a tree would, and one that costs a small part of the meshing.
#include "query/shell.h"

#include <stdlib.h>
#include <string.h>

// The cells of a triangle's box: the lowest, and how many more there are along each axis.
typedef struct cell_box {
    uint16_t first;
    uint8_t more[3];
} cell_box;

static inline int cell_of(int steps) {
    const int cell = steps >> __builtin_ctz(GR_SUBCELLS);
    return cell < -1 ? -1 : cell >= GR_CELLS ? GR_CELLS - 1 : cell;
}

// A triangle that only touches a cell's lower face is left out of that cell.
static inline cell_box box_of(const int16_t *a, const int16_t *b, const int16_t *c) {
    cell_box box;
    int first[3];
    for (int axis = 0; axis < 3; axis++) {
        const int lower = a[axis] < b[axis] ? a[axis] : b[axis], higher = a[axis] + b[axis] - lower;
        const int low = lower < c[axis] ? lower : c[axis], high = higher > c[axis] ? higher : c[axis];
        first[axis] = cell_of(low);
        box.more[axis] = (uint8_t)(cell_of(high - (high > low)) - first[axis]);
    }
    box.first = (uint16_t)gr_sample_index(first[0], first[1], first[2]);
    return box;
}

#define FOR_EACH_CELL(cell, box)                                                                                       \
    for (size_t z = 0; z <= (box).more[2]; z++)                                                                        \
        for (size_t y = 0; y <= (box).more[1]; y++)                                                                    \
            for (size_t cell = (box).first + (z * GR_SIDE + y) * GR_SIDE, last = (cell) + (box).more[0];               \
                 (cell) <= last; (cell)++)

// Copies items to `*end`, or only makes room for them if they are NULL, and moves it on.
static void *append(uint8_t **end, const void *items, size_t size) {
    void *start = *end;
    if (items)
        memcpy(start, items, size);
    *end += size;
    return start;
}

// Returns how many cells it adds.
static size_t occupy_last_cells(const uint64_t *air, uint64_t *occupied) {
    size_t added = 0;
    for (int z = 0; z < GR_CELLS; z++) {
        for (int y = 0; y < GR_CELLS; y++) {
            const uint32_t last = y == GR_CELLS - 1 || z == GR_CELLS - 1 ? UINT32_MAX : 1U << (GR_CELLS - 1);
            for (uint32_t bits = (uint32_t)(gr_crossed_row(air, y, z) >> GR_HALO) & last; bits; bits &= bits - 1) {
                const size_t cell = gr_sample_index(__builtin_ctz(bits), y, z);
                added += !(occupied[cell / 64] >> cell % 64 & 1);
                occupied[cell / 64] |= UINT64_C(1) << cell % 64;
            }
        }
    }
    return added;
}

// Water is meshed as squares of one cell. `cells` has room for one a triangle; returns how many it wrote.
static uint32_t list_wet_cells(const gr_mesh *water, double table, gr_wet_cell *cells) {
    uint32_t count = 0;
    for (size_t at = 0; at < water->triangle_count; at++) {
        int middle[3];
        for (int axis = 0; axis < 3; axis++)
            middle[axis] =
                (water->positions[water->indices[3 * at]][axis] + water->positions[water->indices[3 * at + 1]][axis] +
                 water->positions[water->indices[3 * at + 2]][axis]) /
                3;
        cells[count] = (gr_wet_cell){(uint8_t)cell_of(middle[0]), (uint8_t)cell_of(middle[2]), (int16_t)middle[1]};
        count += middle[1] > table + 0.5 && (!count || memcmp(&cells[count], &cells[count - 1], sizeof *cells) != 0);
    }
    return count;
}

gr_shell *gr_shell_create(const gr_shell_def *def, gr_arena *scratch, size_t *bytes) {
    const grotto_content content = def->content;
    const gr_mesh *mesh = &def->rock;
    if (content != GROTTO_GEOMETRY) {
        gr_shell *empty = malloc(*bytes = sizeof *empty);
        if (empty)
            *empty = (gr_shell){.content = content};
        return empty;
    }
    cell_box *boxes = GR_ALLOC(scratch, cell_box, mesh->triangle_count);
    uint32_t *counts = GR_ZEROED(scratch, uint32_t, GR_GRID_CELLS);
    uint64_t *occupied = GR_ZEROED(scratch, uint64_t, GR_GRID_WORDS);
    gr_wet_cell *wet_cells = GR_ALLOC(scratch, gr_wet_cell, def->water.triangle_count);
    if (!boxes || !counts || !occupied || !wet_cells)
        return NULL;
    size_t listings = 0, cells = 0;
    for (size_t at = 0; at < mesh->triangle_count; at++) {
        const uint32_t *corners = mesh->indices + 3 * at;
        const cell_box box = boxes[at] =
            box_of(mesh->positions[corners[0]], mesh->positions[corners[1]], mesh->positions[corners[2]]);
        FOR_EACH_CELL(cell, box) {
            cells += counts[cell]++ == 0;
            occupied[cell / 64] |= UINT64_C(1) << cell % 64;
            listings++;
        }
    }
    cells += def->dual ? occupy_last_cells(def->volume.air, occupied) : 0;
    const uint32_t wet_count = list_wet_cells(&def->water, def->water_table, wet_cells);

    const size_t air_size = sizeof(uint64_t[GR_SIDE][GR_SIDE]), grid_size = sizeof(uint64_t[GR_GRID_WORDS]);
    const size_t positions_size = mesh->vertex_count * sizeof *mesh->positions;
    const size_t triangles_size = mesh->triangle_count * sizeof(uint32_t[3]);
    *bytes = sizeof(gr_shell) + air_size + grid_size + positions_size + triangles_size +
             (GR_GRID_WORDS + cells + 1 + listings) * sizeof(uint32_t) + wet_count * sizeof *wet_cells;
    gr_shell *shell = malloc(*bytes);
    if (!shell)
        return NULL;
    *shell = (gr_shell){content, mesh->vertex_count, mesh->triangle_count, def->dual, .wet_cell_count = wet_count};
    uint8_t *end = (uint8_t *)(shell + 1);
    shell->air = append(&end, def->volume.air, air_size);
    shell->occupied = append(&end, occupied, grid_size);
    shell->positions = append(&end, mesh->positions, positions_size);
    shell->triangles = append(&end, mesh->indices, triangles_size);
    uint32_t *ranks = append(&end, NULL, sizeof(uint32_t[GR_GRID_WORDS]));
    uint32_t *starts = append(&end, NULL, (cells + 1) * sizeof(uint32_t));
    uint32_t *listed = append(&end, NULL, listings * sizeof(uint32_t));
    shell->wet_cells = append(&end, wet_cells, wet_count * sizeof *wet_cells);
    shell->ranks = ranks;
    shell->starts = starts;
    shell->listed = listed;

    // From here on, `counts` holds where each cell's next triangle goes.
    uint32_t rank = 0, start = 0;
    for (size_t word = 0; word < GR_GRID_WORDS; word++) {
        ranks[word] = rank;
        for (uint64_t bits = occupied[word]; bits; bits &= bits - 1) {
            uint32_t *count = &counts[64 * word + (size_t)__builtin_ctzll(bits)];
            starts[rank] = start;
            start += *count;
            *count = starts[rank++];
        }
    }
    starts[rank] = start;
    for (uint32_t at = 0; at < mesh->triangle_count; at++) {
        const cell_box box = boxes[at];
        FOR_EACH_CELL(cell, box) {
            listed[counts[cell]++] = at;
        }
    }
    return shell;
}
