// The way that water would take: the cheapest path over Poisson samples of the rock, after Paris and others (2021),
// "Synthesizing Geologically Coherent Cave Networks". Samples are made as the search reaches them, and lie closer
// together vertically, so that thin horizons are seen. Their grid is sheared to the dip, and those near a horizon or a
// fault are moved onto it.
#include "plan/routes/route.h"

#include "base/error.h"
#include "base/hash.h"
#include "plan/routes/karst_cost.h"
#include "plan/routes/search.h"

static const double least_gap = 0.55; // between samples, in cells
static const double steepest_shear = 0.5;

enum {
    MOST_NEIGHBOURS = 39 // see are_neighbours
};

typedef enum cell_state {
    UNSEEN,
    SAMPLED,
    CLOSED, // it has no sample, or the search has settled that
} cell_state;

typedef struct rock_cell {
    cell_state state;
    float resistance;
} rock_cell;

typedef struct sampling {
    const gr_leg *leg;
    gr_vec3 spacing;
    gr_vec3 shear;   // the rise of a layer of cells for each metre in X and Z
    double per_cost; // makes the least cost of a metre 1, as the search needs
    int64_t first[3];
    int32_t size[3];
    uint32_t count;
    rock_cell *cells;
    gr_vec3 fractures[2];
    gr_search search;
} sampling;

// One dart is thrown into each cell. The hash's top bits rank the darts, and its low ones place them, in cells.
static uint64_t dart_of(const sampling *rock, int32_t x, int32_t y, int32_t z, gr_vec3 *place) {
    const uint64_t cell = (uint64_t)(rock->first[0] + x) * 0x1F123BB5159A55E5U +
                          (uint64_t)(rock->first[1] + y) * 0x6C8E9CF570932BD5U + (uint64_t)(rock->first[2] + z);
    const uint64_t hash = gr_hash(rock->leg->rock->key, cell);
    *place = (gr_vec3){x + (double)(hash & 1023) / 1024, y + (double)(hash >> 10 & 1023) / 1024,
                       z + (double)(hash >> 20 & 1023) / 1024};
    return hash;
}

// A cell's dart becomes a sample unless one of higher rank is too near (Matern's second process), so the order of the
// search does not matter.
static void sample_cell(sampling *rock, int32_t x, int32_t y, int32_t z, uint32_t index) {
    gr_vec3 place, other;
    const uint64_t rank = dart_of(rock, x, y, z, &place);
    rock->cells[index].state = CLOSED;
    for (int32_t near_y = y - (place.y - y < least_gap); near_y <= y + (place.y - y > 1 - least_gap); near_y++)
        for (int32_t near_z = z - (place.z - z < least_gap); near_z <= z + (place.z - z > 1 - least_gap); near_z++)
            for (int32_t near_x = x - (place.x - x < least_gap); near_x <= x + (place.x - x > 1 - least_gap); near_x++)
                if (dart_of(rock, near_x, near_y, near_z, &other) > rank && gr_distance(place, other) < least_gap)
                    return;
    gr_vec3 position = {((double)rock->first[0] + place.x) * rock->spacing.x,
                        ((double)rock->first[1] + place.y) * rock->spacing.y,
                        ((double)rock->first[2] + place.z) * rock->spacing.z};
    position.y += gr_dot(rock->shear, position);
    if (gr_has_planes_to_follow(rock->leg->rock))
        gr_move_to_weakness(rock->leg, 0.6 * rock->spacing.x, 0.7 * rock->spacing.y, &position);
    if (!gr_box_contains(rock->leg->room, position))
        return;
    rock->search.nodes[index].position = position;
    rock->cells[index] = (rock_cell){SAMPLED, gr_karst_resistance(rock->leg, position)};
}

static void offer_edge(sampling *rock, uint32_t from, uint32_t to) {
    const gr_search_node *nodes = rock->search.nodes;
    const double resistance = 0.5 * ((double)rock->cells[from].resistance + rock->cells[to].resistance);
    const gr_vec3 step = gr_sub(nodes[to].position, nodes[from].position);
    const double gain = nodes[to].cost - nodes[from].cost;
    if (nodes[to].cost > 0 && gain * fabs(gain) < 0.999 * gr_dot(step, step) * resistance * resistance)
        return; // its length alone costs more than the way that is known
    const double cost = gr_karst_cost(rock->leg, rock->fractures, nodes[from].position, nodes[to].position, resistance);
    gr_search_offer(&rock->search, from, to, cost * rock->per_cost + 1e-9);
}

static gr_vec3 unsheared(const sampling *rock, gr_vec3 point) {
    return gr_raised(point, -gr_dot(rock->shear, point));
}

static void cell_of(const sampling *rock, gr_vec3 point, int32_t cell[3]) {
    point = unsheared(rock, point);
    for (int axis = 0; axis < 3; axis++)
        cell[axis] = (int32_t)((int64_t)floor(gr_axis(point, axis) / gr_axis(rock->spacing, axis)) - rock->first[axis]);
}

static bool are_neighbours(int32_t dx, int32_t dy, int32_t dz) {
    return dy * dy <= 1 && dx * dx + dz * dz <= (dy ? 2 : 5);
}

static void expand(sampling *rock, uint32_t from, const int32_t goal[3]) {
    int32_t at[3] = {(int32_t)from % rock->size[0], (int32_t)from / rock->size[0] / rock->size[2],
                     (int32_t)from / rock->size[0] % rock->size[2]};
    // A sample that was moved keeps the neighbours of the cell that it was thrown into.
    if (from == rock->search.start || !gr_has_planes_to_follow(rock->leg->rock))
        cell_of(rock, rock->search.nodes[from].position, at);
    rock->cells[from].state = CLOSED;
    // Which cells are still open is hard to predict, so they are listed without a branch.
    int32_t open[MOST_NEIGHBOURS + 1][4];
    uint32_t count = 0;
    for (int32_t y = at[1] > 0 ? at[1] - 1 : 0; y <= at[1] + 1 && y < rock->size[1]; y++) {
        const int32_t across = y == at[1] ? 2 : 1;
        for (int32_t z = at[2] > across ? at[2] - across : 0; z <= at[2] + across && z < rock->size[2]; z++) {
            const int32_t along = are_neighbours(2, y - at[1], z - at[2]) ? 2 : 1;
            for (int32_t x = at[0] > along ? at[0] - along : 0; x <= at[0] + along && x < rock->size[0]; x++) {
                const int32_t to = (y * rock->size[2] + z) * rock->size[0] + x;
                memcpy(open[count], (int32_t[]){x, y, z, to}, sizeof *open);
                count += rock->cells[to].state != CLOSED;
            }
        }
    }
    for (uint32_t next = 0; next < count; next++) {
        const uint32_t to = (uint32_t)open[next][3];
        if (rock->cells[to].state == UNSEEN)
            sample_cell(rock, open[next][0], open[next][1], open[next][2], to);
        if (rock->cells[to].state == SAMPLED)
            offer_edge(rock, from, to);
    }
    if (are_neighbours(goal[0] - at[0], goal[1] - at[1], goal[2] - at[2]))
        offer_edge(rock, from, rock->search.goal);
}

// The spacing grows with the leg, which bounds the search to a few thousand samples.
static void lay_cells(sampling *rock) {
    const gr_leg *leg = rock->leg;
    const gr_beds *beds = leg->rock->horizons->beds;
    if (beds)
        rock->shear = gr_bed_slope(beds, gr_min(steepest_shear, 0.7 * leg->grade));
    const gr_vec3 from = unsheared(rock, leg->from), to = unsheared(rock, leg->to);
    const double run = gr_flat_distance(from, to), across = gr_max(7 * leg->scale, run / 16);
    rock->spacing = (gr_vec3){across, gr_max(3 * leg->scale, fabs(to.y - from.y) / 10), across};
    // The way may lie farther aside where there are faults or zones to reach, and higher or lower in folds.
    const double aside = (rock->per_cost > 1 ? 0.5 : 0.25) * run + across;
    const gr_vec3 margin = {aside, 1.5 * rock->spacing.y + (beds ? gr_min(beds->fold, 2 * rock->spacing.y) : 0), aside};
    const gr_box ends = gr_box_union(gr_box_around(from, 0), gr_box_around(to, 0));
    rock->count = 1;
    for (int axis = 0; axis < 3; axis++) {
        const double spacing = gr_axis(rock->spacing, axis);
        rock->first[axis] = (int64_t)floor(gr_axis(gr_sub(ends.min, margin), axis) / spacing);
        rock->size[axis] =
            (int32_t)((int64_t)floor(gr_axis(gr_add(ends.max, margin), axis) / spacing) - rock->first[axis] + 1);
        rock->count *= (uint32_t)rock->size[axis];
    }
}

static grotto_status guide(const gr_leg *leg, const gr_job *job, gr_points *points) {
    sampling rock = {.leg = leg, .per_cost = 1 / gr_least_karst_cost(leg->rock)};
    lay_cells(&rock);
    gr_fracture_directions(leg->rock, rock.fractures);
    const uint32_t start = rock.count, goal = rock.count + 1;
    gr_search_node *nodes = GR_ZEROED(job->scratch, gr_search_node, rock.count + 2);
    rock.cells = GR_ZEROED(job->scratch, rock_cell, rock.count + 2);
    if (!nodes || !rock.cells)
        return gr_no_memory(job->error);
    rock.search = (gr_search){.nodes = nodes, .arena = job->scratch, .start = start, .goal = goal};
    nodes[start] = (gr_search_node){.position = leg->from, .settled = true};
    nodes[goal].position = leg->to;
    rock.cells[start].resistance = gr_karst_resistance(leg, leg->from);
    rock.cells[goal].resistance = gr_karst_resistance(leg, leg->to);

    int32_t goal_cell[3];
    cell_of(&rock, leg->to, goal_cell);
    uint32_t current = start;
    do
        expand(&rock, current, goal_cell);
    while (gr_search_advance(&rock.search, &current));
    return gr_search_trace(&rock.search, 0.2, points) ? GROTTO_OK : gr_no_memory(job->error);
}

const gr_route_method gr_karst_route = {.guide = guide, .sinuosity = 0.5, .follows_rock = true};
