// Poisson-disc points on the wall, by Matérn's second process: a point stays unless one of a higher rank is too near.
//
// The candidates are where jittered rays along the three axes meet the wall. Each ray counts only where its axis is
// the nearest to the normal, which makes the density much the same on any slope.
//
// That process casts three rays for each point that it keeps. A `staggered` scatter has a wider grid with less jitter,
// so that rays along one axis are never too near, and only those along the other two compete.
#include "base/error.h"
#include "base/trig.h"
#include "dressing/dresser.h"

static const double least_head_on = 0.57;   // under the least that a unit vector's largest coordinate can be
static const double staggered_pitch = 1.54; // in spacings; it gives about as many points as the plain process
// A staggered point has no rivals along an axis to which its wall is nearly parallel.
static const double least_slant = 0.35;

typedef struct ray {
    double u, v; // on the two axes after its own
    int axis;
    uint64_t key; // also its rank
} ray;

typedef struct scatterer {
    gr_dresser *dresser;
    const gr_scatter *def;
    double lowest, highest; // the range of the normal's Y that is allowed
    gr_blocks blocks;       // where a point may grow
    double pitch, jitter;   // of the grid: metres, and the share of a cell's side over which its ray may lie
} scatterer;

// What the keys of a column of the grid across an axis share.
static inline uint64_t column_key(const gr_scatter *def, int axis, int64_t u) {
    return gr_hash(gr_hash(def->key, (uint64_t)axis), (uint64_t)u);
}

// The jittered ray of cell (u, v) of that grid. False if `chance` leaves it out, or it ranks below `least`.
static inline bool ray_at(const scatterer *run, int axis, uint64_t column, int64_t u, int64_t v, uint64_t least,
                          ray *found) {
    const uint64_t key = gr_hash(column, (uint64_t)v);
    if (key < least || (run->def->chance < 1 && gr_random(~key, 0) >= run->def->chance))
        return false;
    const double stagger = (1 - run->jitter) * (double)(column >> 11) * 0x1p-53;
    *found = (ray){((double)u + run->jitter * gr_random(~key, 1)) * run->pitch,
                   ((double)v + (stagger + run->jitter * gr_random(~key, 2))) * run->pitch, axis, key};
    return true;
}

static bool is_candidate(const scatterer *run, int axis, const gr_hit *hit) {
    const gr_vec3 normal = hit->normal;
    return normal.y >= run->lowest && normal.y <= run->highest &&
           fabs(gr_axis(normal, axis)) >= gr_max(fabs(normal.x), gr_max(fabs(normal.y), fabs(normal.z)));
}

// The part of a ray that passes within the spacing of a hit.
typedef struct rival {
    gr_vec3 from, to;
    int axis;
    uint64_t key;
} rival;

static gr_vec3 point_of(const ray *line, double along) {
    if (line->axis == 1)
        return (gr_vec3){line->v, along, line->u};
    return line->axis == 0 ? (gr_vec3){along, line->u, line->v} : (gr_vec3){line->u, line->v, along};
}

static bool passes_near(const ray *line, const gr_hit *hit, double spacing, rival *found) {
    const double middle = gr_axis(hit->position, line->axis);
    const double beside = gr_distance(point_of(line, middle), hit->position) - 0.002;
    if (beside >= spacing)
        return false;
    const double along = sqrt(spacing * spacing - gr_max(beside, 0) * beside);
    *found = (rival){point_of(line, middle - along), point_of(line, middle + along), line->axis, line->key};
    return true;
}

static bool outranks(const scatterer *run, const rival *near, const ray *own, const gr_hit *hit) {
    gr_hit hits[2 * GR_MOST_HITS];
    const int count = gr_query_cast(&run->dresser->query, near->from, near->axis, gr_axis(near->to, near->axis), hits,
                                    2 * GR_MOST_HITS);
    for (const gr_hit *other = hits; other < hits + count; other++)
        if ((near->key > own->key || other->cell > hit->cell) && is_candidate(run, near->axis, other) &&
            gr_distance(other->position, hit->position) < run->def->spacing)
            return true;
    return false;
}

// Whether a surface that faces mostly along this axis can have an allowed angle.
static bool is_useful(const scatterer *run, int axis) {
    return axis == 1 ? run->highest > least_head_on || run->lowest < -least_head_on
                     : run->lowest < 0.71 && run->highest > -0.71;
}

static int64_t cell_of(const scatterer *run, gr_vec3 point, int axis) {
    return (int64_t)floor(gr_axis(point, axis % 3) / run->pitch);
}

static bool may_have_rivals(const scatterer *run, const ray *own, const gr_hit *hit, int axis) {
    return is_useful(run, axis) &&
           (!run->def->is_staggered || (axis != own->axis && fabs(gr_axis(hit->normal, axis)) >= least_slant));
}

// Any rival will do, so the likeliest go first: those along the hit's own axis. Those that leave the chunk's samples go
// last.
static bool is_outranked(const scatterer *run, const ray *own, const gr_hit *hit) {
    const gr_query *query = &run->dresser->query;
    rival outer[3 * 9];
    int count = 0;
    for (int turn = 0; turn < 3; turn++) {
        const int axis = (own->axis + turn) % 3;
        if (!may_have_rivals(run, own, hit, axis))
            continue;
        const int64_t middle_u = cell_of(run, hit->position, axis + 1),
                      middle_v = cell_of(run, hit->position, axis + 2);
        for (int64_t u = middle_u - 1; u <= middle_u + 1; u++) {
            const uint64_t column = column_key(run->def, axis, u);
            for (int64_t v = middle_v - 1; v <= middle_v + 1; v++) {
                ray line;
                rival *near = &outer[count];
                if (!ray_at(run, axis, column, u, v, own->key, &line) ||
                    !passes_near(&line, hit, run->def->spacing, near))
                    continue;
                if (!gr_query_holds(query, near->from) || !gr_query_holds(query, near->to))
                    count++;
                else if (outranks(run, near, own, hit))
                    return true;
            }
        }
    }
    for (int at = 0; at < count; at++)
        if (outranks(run, &outer[at], own, hit))
            return true;
    return false;
}

static void follow(const scatterer *run, const ray *own) {
    const int upright_facing = (run->highest > least_head_on) - (run->lowest < -least_head_on);
    const gr_wanted_hits wanted = {run->blocks, run->def->is_staggered, true, own->axis == 1 ? upright_facing : 0};
    gr_hit hits[GR_MOST_HITS];
    const int count = gr_query_cast_for(&run->dresser->query, wanted, own->u, own->v, own->axis, hits);
    for (const gr_hit *hit = hits; hit < hits + count; hit++)
        if (is_candidate(run, own->axis, hit) &&
            (!run->def->admits || run->def->admits(run->dresser, run->def->context, own->key, hit)) &&
            gr_is_in_set(run->dresser, hit->position) && !is_outranked(run, own, hit))
            run->def->grow(run->dresser, run->def->context, own->key, hit);
}

static gr_blocks admitting_blocks(const gr_dresser *dresser, const gr_scatter *def) {
    gr_blocks blocks = dresser->blocks;
    for (gr_blocks left = def->may_admit ? blocks : 0; left; left &= left - 1)
        if (!def->may_admit(dresser, def->context, gr_block_box(dresser->query.box, __builtin_ctzll(left))))
            blocks ^= left & -left;
    return blocks;
}

// Those that the rays of a row of the grid may pass through.
static gr_blocks blocks_of_row(const scatterer *run, int axis, int64_t row) {
    return run->blocks & gr_query_blocks_between(&run->dresser->query, axis % 3, (double)row * run->pitch,
                                                 (double)(row + 1) * run->pitch);
}

static void cast_along(const scatterer *run, int axis) {
    const gr_box box = gr_box_grow(run->dresser->query.box, 0.001);
    const int64_t first_u = cell_of(run, box.min, axis + 1), last_u = cell_of(run, box.max, axis + 1);
    gr_blocks columns[GR_SIDE]; // enough, since the grid is no finer than the cells
    uint64_t keys[GR_SIDE];
    for (int64_t u = first_u; u <= last_u; u++) {
        columns[u - first_u] = blocks_of_row(run, axis + 1, u);
        keys[u - first_u] = column_key(run->def, axis, u);
    }
    for (int64_t v = cell_of(run, box.min, axis + 2); v <= cell_of(run, box.max, axis + 2); v++) {
        const gr_blocks row = blocks_of_row(run, axis + 2, v);
        for (int64_t u = first_u; row && u <= last_u; u++) {
            ray own;
            if (row & columns[u - first_u] && ray_at(run, axis, keys[u - first_u], u, v, 0, &own))
                follow(run, &own);
        }
    }
}

void gr_scatter_over(gr_dresser *dresser, const gr_scatter *scatter) {
    gr_query *query = &dresser->query;
    const gr_blocks blocks = scatter->spacing < query->cell ? 0 : admitting_blocks(dresser, scatter);
    if (!blocks)
        return;
    const double widening = scatter->is_staggered ? staggered_pitch : 1;
    const scatterer run = {dresser,
                           scatter,
                           gr_cos(scatter->max_angle),
                           gr_cos(scatter->min_angle),
                           blocks,
                           widening * scatter->spacing,
                           scatter->is_staggered ? 1 - 1 / widening : 1};
    for (int axis = 0; axis < 3 && query->status == GROTTO_OK; axis++) {
        if (is_useful(&run, axis))
            cast_along(&run, axis);
        if (query->status == GROTTO_OK)
            query->status = gr_check_cancel(query->job->cancel, query->job->error);
    }
}
