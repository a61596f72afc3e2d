#include "mesh/hull.h"

#include "base/list.h"

// A rectangle on one side of the chunk, at `plane` on `axis`. It runs from `low` to `high` on the next two axes. All
// are in cells.
typedef struct panel {
    int axis, plane;
    int low[2], high[2];
} panel;

typedef GR_LIST(panel) panels;

static bool has_air(const gr_volume *volume) {
    uint64_t air = 0;
    for (int z = 0; z <= GR_CELLS; z++)
        for (int y = 0; y <= GR_CELLS; y++)
            air |= volume->air[gr_row_index(y, z)];
    return air >> GR_HALO & ((UINT64_C(2) << GR_CELLS) - 1);
}

static bool is_blocked(const gr_volume *volume, const gr_step_box *holes, uint32_t hole_count, const int at[3]) {
    for (const gr_step_box *hole = holes; hole < holes + hole_count; hole++) {
        bool inside = true;
        for (int axis = 0; axis < 3; axis++)
            inside &= at[axis] * GR_SUBCELLS >= hole->min[axis] && at[axis] * GR_SUBCELLS <= hole->max[axis];
        if (inside)
            return false;
    }
    return !(volume->air[gr_row_index(at[1], at[2])] >> (at[0] + GR_HALO) & 1);
}

// Greedy meshing of a bit mask: takes a row's first run of set cells, extends it over the following rows that hold all
// of it, and repeats until no cell is left.
static bool cover(uint64_t cells[GR_CELLS + 1], panel made, gr_arena *scratch, panels *all) {
    for (int row = 0; row < GR_CELLS; row++) {
        while (cells[row]) {
            const uint64_t run = cells[row] & ~(cells[row] + (cells[row] & -cells[row]));
            made.low[0] = __builtin_ctzll(run);
            made.high[0] = made.low[0] + __builtin_popcountll(run);
            for (made.low[1] = made.high[1] = row; (cells[made.high[1]] & run) == run; made.high[1]++)
                cells[made.high[1]] &= ~run;
            if (!GR_PUSH(scratch, all, made))
                return false;
        }
    }
    return true;
}

static void add_panel(const panel *added, gr_mesh *mesh) {
    static const uint32_t order[6] = {0, 1, 2, 2, 1, 3};
    const bool forwards = added->plane > 0;
    for (int at = 0; at < 6; at++)
        mesh->indices[3 * mesh->triangle_count + (uint32_t)at] = mesh->vertex_count + order[at];
    mesh->triangle_count += 2;
    for (int corner = 0; corner < 4; corner++, mesh->vertex_count++) {
        int16_t *position = mesh->positions[mesh->vertex_count];
        const int far[2] = {forwards ? corner & 1 : corner >> 1, forwards ? corner >> 1 : corner & 1};
        position[added->axis] = (int16_t)(added->plane * GR_SUBCELLS);
        for (int side = 0; side < 2; side++)
            position[(added->axis + 1 + side) % 3] =
                (int16_t)((far[side] ? added->high : added->low)[side] * GR_SUBCELLS);
        mesh->normals[mesh->vertex_count][added->axis] = forwards ? 1 : -1;
    }
}

bool gr_make_hull(const gr_volume *volume, const gr_step_box *holes, uint32_t hole_count, gr_arena *scratch,
                  gr_mesh *mesh) {
    panels all = {0};
    for (int side = has_air(volume) ? 0 : 6; side < 6; side++) {
        const panel whole = {.axis = side / 2, .plane = side % 2 * GR_CELLS};
        uint64_t rows[GR_CELLS + 1] = {0};
        int at[3];
        at[whole.axis] = whole.plane;
        for (int sample = 0; sample < (GR_CELLS + 1) * (GR_CELLS + 1); sample++) {
            const int column = at[(whole.axis + 1) % 3] = sample % (GR_CELLS + 1);
            const int row = at[(whole.axis + 2) % 3] = sample / (GR_CELLS + 1);
            rows[row] |= (uint64_t)is_blocked(volume, holes, hole_count, at) << column;
        }
        for (int row = 0; row < GR_CELLS; row++) // a cell is covered if all four of its samples are blocked
            rows[row] &= rows[row] >> 1 & rows[row + 1] & rows[row + 1] >> 1;
        rows[GR_CELLS] = 0;
        if (!cover(rows, whole, scratch, &all))
            return false;
    }
    const size_t vertices = 4 * (size_t)all.count;
    *mesh = (gr_mesh){.positions = gr_arena_zeroed(scratch, vertices, sizeof *mesh->positions),
                      .normals = gr_arena_zeroed(scratch, vertices, sizeof *mesh->normals),
                      .colours = gr_arena_alloc(scratch, vertices, sizeof *mesh->colours),
                      .indices = GR_ALLOC(scratch, uint32_t, 6 * (size_t)all.count)};
    if (!mesh->positions || !mesh->normals || !mesh->colours || !mesh->indices)
        return false;
    for (uint32_t at = 0; at < all.count; at++)
        add_panel(&all.items[at], mesh);
    return true;
}
