// A cell's patch has the topology of the trilinear interpolant, as dense resampling finds it.
#include "mesh/crossing.h"
#include "mesh/extractors.h"
#include "mesh/patch.h"
#include "support/topology.h"

#include <criterion/criterion.h>

enum {
    ROWS = 49,        // resampled lines along X, on each of the other axes
    CUBES_A_KIND = 3, // resampled, for each pattern of signs and of patch
    MOST_KINDS = 64,  // of patch, for one pattern of signs
    // Marching Cubes 33's cases under every rotation and inversion, by class from 1 to 14.
    SUBCASES = 16 + 24 + 24 * 2 + 8 * 2 + 48 + 48 * 3 + 16 * 9 + 6 + 8 + 6 * 6 + 12 + 24 * 6 + 2 * 54 + 12,
    TUNNELS = 8 + 48 + 16 + 6 * 2 + 24 * 2 + 2 * 8, // of classes 4, 6, 7, 10, 12 and 13
};

// Bit 8a + b is set when corners a and b are joined.
typedef uint64_t partition;

// Holds the sets until they are turned into a partition.
static gr_arena arena;

static uint32_t *new_sets(uint32_t count) {
    return must_allocate(gr_sets_create(&arena, count));
}

static partition partition_of(uint32_t *sets, const uint32_t members[GR_CORNERS]) {
    partition joined = 0;
    for (int pair = 0; pair < GR_CORNERS * GR_CORNERS; pair++)
        joined |= (uint64_t)(gr_set_of(sets, members[pair / 8]) == gr_set_of(sets, members[pair % 8])) << pair;
    gr_arena_free(&arena);
    return joined;
}

// The interpolant is linear along a row, so a row is one run of air and one of rock at most, and each run holds an end.
// Runs of one kind in neighbouring rows are joined if they overlap.
static partition resample(const float values[GR_CORNERS], double level) {
    static double ends[ROWS * ROWS][2];
    uint32_t *sets = new_sets(2 * ROWS * ROWS), corners[GR_CORNERS];
    for (uint32_t row = 0; row < ROWS * ROWS; row++) {
        const uint32_t y = row % ROWS, z = row / ROWS;
        const double v = (double)y / (ROWS - 1), w = (double)z / (ROWS - 1), *here = ends[row];
        for (int x = 0; x < 2; x++)
            ends[row][x] =
                gr_lerp(gr_lerp(values[x], values[x + 2], v), gr_lerp(values[x + 4], values[x + 6], v), w) - level;
        if ((here[0] > 0) == (here[1] > 0))
            gr_sets_join(sets, 2 * row, 2 * row + 1);
        for (int way = 0; way < 2; way++) {
            if ((way ? z : y) == 0)
                continue;
            const uint32_t other = row - (way ? ROWS : 1);
            const double *there = ends[other];
            for (uint32_t x = 0; x < 2; x++)
                if ((here[x] > 0) == (there[x] > 0))
                    gr_sets_join(sets, 2 * row + x, 2 * other + x);
            if (here[0] * here[1] < 0 && there[0] * there[1] < 0 && here[0] * there[0] < 0) {
                const uint32_t x = here[0] / (here[0] - here[1]) < there[0] / (there[0] - there[1]);
                gr_sets_join(sets, 2 * row + x, 2 * other + !x);
            }
        }
    }
    for (uint32_t corner = 0; corner < GR_CORNERS; corner++)
        corners[corner] = 2 * ((corner >> 1 & 1) + (corner >> 2) * ROWS) * (ROWS - 1) + (corner & 1);
    return partition_of(sets, corners);
}

static uint32_t *patch_surfaces(const gr_patch *patch) {
    uint32_t *surfaces = new_sets(GR_PATCH_POINTS);
    for (int i = 0; i < 2 * patch->triangle_count; i++)
        gr_sets_join(surfaces, patch->triangles[i / 2][2], patch->triangles[i / 2][i % 2]);
    return surfaces;
}

// Corners are joined along uncrossed edges, and along each side of a connected surface.
static partition patch_partition(const gr_patch *patch, unsigned air) {
    uint32_t *surfaces = patch_surfaces(patch), *sets = new_sets(GR_CORNERS + 2 * GR_PATCH_POINTS);
    for (int edge = 0; edge < GR_EDGES; edge++) {
        const int ends[2] = {gr_edge_end(edge, 0), gr_edge_end(edge, 1)};
        if (gr_is_air(air, ends[0]) == gr_is_air(air, ends[1]))
            gr_sets_join(sets, (uint32_t)ends[0], (uint32_t)ends[1]);
        else
            for (int end = 0; end < 2; end++)
                gr_sets_join(sets, (uint32_t)ends[end],
                             GR_CORNERS + 2 * gr_set_of(surfaces, (uint32_t)edge) + gr_is_air(air, ends[end]));
    }
    return partition_of(sets, (const uint32_t[]){0, 1, 2, 3, 4, 5, 6, 7});
}

static gr_patch patch_of(const float values[GR_CORNERS]) {
    int steps[GR_EDGES];
    for (int edge = 0; edge < GR_EDGES; edge++) {
        const float low = values[gr_edge_end(edge, 0)], high = values[gr_edge_end(edge, 1)];
        steps[edge] = gr_snap(low / (low - high));
    }
    gr_patch patch;
    gr_make_patch(values, steps, &patch);
    return patch;
}

// Tells apart the subcases of one pattern of signs: the edges that follow each other round the loops, and the loops
// that a tunnel joins.
static uint64_t kind_of(const float values[GR_CORNERS]) {
    gr_cell_loops sheets;
    gr_trace_loops(values, &sheets);
    gr_patch patch = {0};
    uint64_t kind = sheets.count > 1 ? gr_add_tunnel(values, &sheets, &patch) : 0;
    for (int sheet = 0; sheet < sheets.count; sheet++)
        for (int i = 0; i < sheets.loops[sheet].length; i++)
            kind |= (uint64_t)gr_edge_after(&sheets.loops[sheet], i) << 4 * (sheets.loops[sheet].edges[i] + 1);
    return kind;
}

// False when the cube is too near a change of topology for the resampling to be sure.
static bool check_cube(const float values[GR_CORNERS], unsigned air) {
    double smallest = INFINITY;
    for (int corner = 0; corner < GR_CORNERS; corner++)
        smallest = gr_min(smallest, fabsf(values[corner]));
    const partition expected = resample(values, smallest / 50);
    if (expected != resample(values, -smallest / 50))
        return false;
    const gr_patch patch = patch_of(values);
    cr_assert_eq(patch_partition(&patch, air), expected, "%a %a %a %a %a %a %a %a", values[0], values[1], values[2],
                 values[3], values[4], values[5], values[6], values[7]);
    return true;
}

Test(trilinear, every_subcase_matches_dense_resampling) {
    int subcases = 0, tunnels = 0;
    for (unsigned air = 1; air < 255; air++) {
        uint64_t kinds[MOST_KINDS];
        int checked[MOST_KINDS] = {0}, count = 0;
        // The chequered cube has 54 subcases, some of them very rare.
        const uint64_t draws = air == 0x69 || air == 0x96 ? 40000 : 1200;
        for (uint64_t draw = 0; draw < draws; draw++) {
            float values[GR_CORNERS];
            for (int corner = 0; corner < GR_CORNERS; corner++) {
                const double size = gr_random_between(gr_hash(air, draw), (uint64_t)corner, 0.15, 1);
                values[corner] = (float)(gr_is_air(air, corner) ? size * size : -size * size);
            }
            int kind = 0;
            kinds[count] = kind_of(values);
            while (kinds[kind] != kinds[count])
                kind++;
            count += kind == count;
            if (checked[kind] < CUBES_A_KIND)
                checked[kind] += check_cube(values, air);
        }
        for (int kind = 0; kind < count; kind++) {
            subcases += checked[kind] > 0;
            tunnels += checked[kind] > 0 && kinds[kind] % 16;
        }
    }
    cr_assert(subcases == SUBCASES && tunnels == TUNNELS, "%d subcases, %d tunnels", subcases, tunnels);
}

// Two air corners at 3 in rock at -1 have their saddle exactly in the wall, which counts as rock.
Test(trilinear, a_tie_inside_the_cell_leaves_the_air_apart) {
    cr_assert_eq(patch_of((const float[]){3, -1, -1, -1, -1, -1, -1, 3}).triangle_count, 2);
    cr_assert_eq(patch_of((const float[]){3.001F, -1, -1, -1, -1, -1, -1, 3}).triangle_count, 30);
    cr_assert_eq(patch_of((const float[]){-3, 1, 1, 1, 1, 1, 1, -3}).triangle_count, 30);
}

static int side_of(const gr_patch *patch, int a, int b, int c, int point) {
    int area[3], height = 0;
    gr_area_vector(patch->points[a], patch->points[b], patch->points[c], area);
    for (int axis = 0; axis < 3; axis++)
        height += area[axis] * (patch->points[point][axis] - patch->points[a][axis]);
    return (height > 0) - (height < 0);
}

static bool pierces(const gr_patch *patch, int from, int to, const uint8_t triangle[3]) {
    const int a = triangle[0], b = triangle[1], c = triangle[2];
    return side_of(patch, a, b, c, from) * side_of(patch, a, b, c, to) < 0 &&
           abs(side_of(patch, from, to, a, b) + side_of(patch, from, to, b, c) + side_of(patch, from, to, c, a)) == 3;
}

Test(trilinear, no_patch_cuts_itself) {
    int tunnels = 0, cuts = 0;
    for (uint64_t seed = 0; seed < 10000; seed++) {
        float values[GR_CORNERS];
        for (int corner = 0; corner < GR_CORNERS; corner++) {
            const double draw = gr_random_between(seed, (uint64_t)corner, -1, 1);
            values[corner] = (float)(draw * draw * draw);
        }
        const gr_patch patch = patch_of(values);
        tunnels += patch.triangle_count >= 30;
        for (int i = 0; i < 3 * patch.triangle_count; i++)
            for (int j = 0; j < patch.triangle_count; j++)
                cuts += pierces(&patch, patch.triangles[i / 3][i % 3], patch.triangles[i / 3][(i + 1) % 3],
                                patch.triangles[j]);
    }
    cr_assert(tunnels > 100 && cuts == 0, "%d tunnels, %d cuts", tunnels, cuts);
}
