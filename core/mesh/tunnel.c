// The interior test of Marching Cubes 33, and the tube that it may call for.
//
// A slice across the cell is bilinear, with corners A, B, C, D that move linearly as the slice does. It joins A to C
// while AC - BD is positive, so only the peak of that quadratic can join what the faces leave apart. The tube's waist
// is the hexagon of axis-parallel lines that lies in the wall there (Grosso, "Construction of topologically correct
// and manifold isosurfaces", 2016).
#include "mesh/crossing.h"
#include "mesh/patch.h"

enum {
    WAIST = 6,
};

// a t^2 + b t + c
typedef struct quadratic {
    double a, b, c;
} quadratic;

// The corners of the first slice along an axis, going round from the one numbered `turn`.
static int slice_corner(int axis, int turn) {
    return gr_face_corner(2 * axis, turn);
}

static quadratic slice_saddle(const float values[GR_CORNERS], int axis, int turn) {
    double start[4], rise[4];
    for (int i = 0; i < 4; i++) {
        const int corner = slice_corner(axis, turn + i);
        start[i] = values[corner];
        rise[i] = values[corner | 1 << axis] - start[i];
    }
    return (quadratic){rise[0] * rise[2] - rise[1] * rise[3],
                       (start[0] * rise[2] + start[2] * rise[0]) - (start[1] * rise[3] + start[3] * rise[1]),
                       start[0] * start[2] - start[1] * start[3]};
}

// Finds two corners of one kind that some slice along X joins across its diagonal. Nothing is divided, so that ties
// among round numbers are seen as ties.
static bool find_diagonal(const float values[GR_CORNERS], int ends[2]) {
    const int turn = slice_saddle(values, 0, 0).a > 0; // the other diagonal has the negated quadratic
    const quadratic saddle = slice_saddle(values, 0, turn);
    const double scale = -2 * saddle.a; // the peak is at b / scale
    if (!(saddle.b > 0 && saddle.b < scale))
        return false;
    bool air[4];
    for (int i = 0; i < 4; i++) {
        const int corner = slice_corner(0, turn + i);
        air[i] = values[corner] * (scale - saddle.b) + values[corner | 1] * saddle.b > 0;
        if (i % 2 == 0)
            ends[i / 2] = (values[corner] > 0) == air[i] ? corner : corner | 1;
    }
    const double height = saddle.b * saddle.b - 4 * saddle.a * saddle.c;
    return air[0] == air[2] && air[1] == air[3] && air[0] != air[1] && (air[0] ? height > 0 : height >= 0);
}

// Gives one label to the corners that are joined over the cell's faces: those along an uncrossed edge, and those on
// the same side of a loop.
static void join(int labels[GR_CORNERS], int a, int b) {
    const int from = labels[a], to = labels[b];
    for (int corner = 0; corner < GR_CORNERS; corner++)
        labels[corner] = labels[corner] == from ? to : labels[corner];
}

static int end_in(const gr_sheets *sheets, int edge, bool air) {
    return gr_edge_end(edge, gr_is_air(sheets->air, gr_edge_end(edge, 1)) == air);
}

static void label_regions(const gr_sheets *sheets, int labels[GR_CORNERS]) {
    for (int corner = 0; corner < GR_CORNERS; corner++)
        labels[corner] = corner;
    const unsigned crossed = gr_crossed_edges(sheets->air);
    for (int edge = 0; edge < GR_EDGES; edge++) {
        if (crossed >> edge & 1) {
            const int first = sheets->loops[sheets->sheet_at[edge]].edges[0];
            join(labels, end_in(sheets, edge, true), end_in(sheets, first, true));
            join(labels, end_in(sheets, edge, false), end_in(sheets, first, false));
        } else {
            join(labels, gr_edge_end(edge, 0), gr_edge_end(edge, 1));
        }
    }
}

// The tube's mouths are the loops round the two ends that have one region between them.
static bool find_mouths(const gr_sheets *sheets, const int ends[2], int mouths[2]) {
    int labels[GR_CORNERS];
    label_regions(sheets, labels);
    const bool air = gr_is_air(sheets->air, ends[0]);
    for (mouths[0] = 0; mouths[0] < sheets->count; mouths[0]++) {
        for (mouths[1] = 0; mouths[1] < sheets->count; mouths[1]++) {
            const int a = sheets->loops[mouths[0]].edges[0], b = sheets->loops[mouths[1]].edges[0];
            if (a != b && labels[end_in(sheets, a, air)] == labels[ends[0]] &&
                labels[end_in(sheets, b, air)] == labels[ends[1]] &&
                labels[end_in(sheets, a, !air)] == labels[end_in(sheets, b, !air)])
                return true;
        }
    }
    return false;
}

// The two slices whose saddle lies in the wall, as different lattice steps inside the cell.
static void find_span(quadratic saddle, int span[2]) {
    const double root = sqrt(gr_max(saddle.b * saddle.b - 4 * saddle.a * saddle.c, 0));
    const double middle = saddle.a != 0 ? -saddle.b / (2 * saddle.a) : 0.5;
    const double half = saddle.a != 0 ? root / fabs(2 * saddle.a) : 0.25;
    span[0] = gr_snap((float)gr_clamp(middle - half, 0, 1));
    span[1] = gr_snap((float)gr_clamp(middle + half, 0, 1));
    if (span[0] == span[1]) {
        span[0] -= span[0] > 1;
        span[1] = span[0] + 1;
    }
}

// The spans make a box. The tunnel runs along one of its diagonals, and the other six corners are the waist. Its sides
// are parallel to the axes and off the faces, so none is in line with a point on an edge of the cell.
static void add_waist(const float values[GR_CORNERS], bool air, gr_patch *patch) {
    int spans[3][2], corners[GR_CORNERS][3];
    for (int axis = 0; axis < 3; axis++)
        find_span(slice_saddle(values, axis, 0), spans[axis]);
    float depths[4] = {0};
    for (int corner = 0; corner < GR_CORNERS; corner++) {
        for (int axis = 0; axis < 3; axis++)
            corners[corner][axis] = spans[axis][corner >> axis & 1];
        depths[corner < 4 ? corner : 7 - corner] += (air ? 1.0F : -1.0F) * gr_interpolate(values, corners[corner]);
    }
    int pole = 0;
    for (int diagonal = 1; diagonal < 4; diagonal++)
        pole = depths[diagonal] > depths[pole] ? diagonal : pole;
    for (int i = 0, corner = pole ^ 1; i < WAIST; corner ^= 1 << (5 - i) % 3, i++)
        for (int axis = 0; axis < 3; axis++)
            patch->points[GR_EDGES + i][axis] = corners[corner][axis];
    patch->inner_count = WAIST;
}

// A band of triangles between a loop and the waist.
typedef struct band {
    int cost; // the sum of its rungs' squared lengths
    uint8_t triangles[GR_EDGES + WAIST][3];
} band;

static int squared_distance(const gr_patch *patch, int a, int b) {
    int sum = 0;
    for (int axis = 0; axis < 3; axis++)
        sum += (patch->points[a][axis] - patch->points[b][axis]) * (patch->points[a][axis] - patch->points[b][axis]);
    return sum;
}

// Goes round both, always taking the shorter rung. It starts along the loop and ends along the waist, and does not
// finish the loop before it has moved along the waist: so no rung is used twice.
static band zip(const gr_patch *patch, const gr_loop *loop, int loop_start, int waist_start, int waist_step) {
    band zipped = {0};
    for (int i = 0, j = 0; j < WAIST;) {
        const uint8_t outer = loop->edges[(loop_start + i) % loop->length];
        const uint8_t next_outer = loop->edges[(loop_start + i + 1) % loop->length];
        const uint8_t inner = (uint8_t)(GR_EDGES + (waist_start + j * waist_step) % WAIST);
        const uint8_t next_inner = (uint8_t)(GR_EDGES + (waist_start + (j + 1) * waist_step) % WAIST);
        const int by_loop = squared_distance(patch, next_outer, inner);
        const int by_waist = squared_distance(patch, outer, next_inner);
        const bool may_follow_loop = i < loop->length - (j == 0);
        const bool along_loop = may_follow_loop && (i == 0 || j == WAIST - 1 || by_loop <= by_waist);
        uint8_t *triangle = zipped.triangles[i + j];
        triangle[0] = outer;
        triangle[1] = along_loop ? next_outer : next_inner;
        triangle[2] = inner;
        zipped.cost += along_loop ? by_loop : by_waist;
        i += along_loop;
        j += !along_loop;
    }
    return zipped;
}

static band shortest_band(const gr_patch *patch, const gr_loop *loop, bool forwards) {
    band best = {.cost = INT32_MAX};
    for (int start = 0; start < loop->length * WAIST; start++) {
        const band tried = zip(patch, loop, start / WAIST, start % WAIST, forwards ? 1 : WAIST - 1);
        best = tried.cost < best.cost ? tried : best;
    }
    return best;
}

// The two loops go round the waist in opposite directions; the shorter pair of bands is the one with no twist.
static void add_tube(const gr_loop *const mouths[2], gr_patch *patch) {
    band bands[2][2];
    for (int way = 0; way < 2; way++)
        for (int end = 0; end < 2; end++)
            bands[way][end] = shortest_band(patch, mouths[end], way == end);
    const band *chosen = bands[bands[1][0].cost + bands[1][1].cost < bands[0][0].cost + bands[0][1].cost];
    for (int end = 0; end < 2; end++) {
        for (int i = 0; i < mouths[end]->length + WAIST; i++) {
            const uint8_t *triangle = chosen[end].triangles[i];
            gr_patch_add(patch, triangle[0], triangle[1], triangle[2]);
        }
    }
}

unsigned gr_add_tunnel(const float values[GR_CORNERS], const gr_sheets *sheets, gr_patch *patch) {
    int ends[2], mouths[2];
    if (!find_diagonal(values, ends) || !find_mouths(sheets, ends, mouths))
        return 0;
    add_waist(values, gr_is_air(sheets->air, ends[0]), patch);
    add_tube((const gr_loop *[]){&sheets->loops[mouths[0]], &sheets->loops[mouths[1]]}, patch);
    return 1U << mouths[0] | 1U << mouths[1];
}
