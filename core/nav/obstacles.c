// Props as obstacles. Each is cut into level slices, so that the agent may pass under a stalactite's wide root, and
// each slice is bounded along four directions.
#include "nav/solids.h"

enum {
    SLICES = 4,
    DIRECTIONS = 4
};

static const double stepped_over = 0.75; // of the agent's step: the ground round a prop is uneven
static const double least_own = 0.7;     // metres: as for a built-in prop's capsule
static const double least_upward = 0.3;  // the Y of a face's normal; a steeper face is over hardly any floor

typedef struct slice {
    float low[DIRECTIONS], high[DIRECTIONS];
} slice;

// A prop's vertices in the grid's units.
typedef struct placed {
    uint32_t count;
    float along[GR_MOST_VERTICES][DIRECTIONS];
    double y[GR_MOST_VERTICES], bottom, top;
    uint8_t first[GR_MOST_VERTICES], last[GR_MOST_VERTICES]; // the slices that each one's triangles reach
} placed;

// A stone that lies on a slope is tilted with it. The agent meets it from lower ground, about half its radius away.
static double rise_before(const gr_spec *spec, const gr_prop *prop) {
    const double upright = gr_max(gr_prop_normal(prop, (gr_vec3){0, 1, 0}).y, 0.7);
    return 0.5 * spec->agent.radius * sqrt(gr_max(1 - upright * upright, 0)) / upright;
}

// In the model's own units. False if the prop does not stand in the agent's way.
static bool model_box(const gr_spec *spec, const gr_prop *prop, gr_box *box) {
    const gr_model *model = prop->model;
    if (model) {
        gr_capsule capsule;
        *box = (gr_box){gr_scale((gr_vec3){model->low[0], model->low[1], model->low[2]}, 1.0 / GR_MODEL_UNIT),
                        gr_scale((gr_vec3){model->high[0], model->high[1], model->high[2]}, 1.0 / GR_MODEL_UNIT)};
        return !gr_is_soft(model->substance) &&
               (box->max.y * prop->scale[1] + rise_before(spec, prop) > stepped_over * spec->agent.step ||
                gr_prop_capsule(prop, &capsule));
    }
    *box = (gr_box){{-prop->radius, 0, -prop->radius}, {prop->radius, prop->height, prop->radius}};
    return gr_max(prop->height, 2 * prop->radius) * prop->scale[1] >= least_own &&
           prop->height * prop->scale[1] > stepped_over * spec->agent.step;
}

static bool is_cladding(const gr_prop *prop) {
    return prop->model && prop->model->is_cladding;
}

bool gr_nav_prop_box(const gr_spec *spec, const gr_prop *prop, gr_box *box) {
    gr_box own;
    if (!model_box(spec, prop, &own) && !is_cladding(prop))
        return false;
    *box = gr_box_empty();
    for (int corner = 0; corner < 8; corner++) {
        const gr_vec3 point = {corner & 1 ? own.max.x : own.min.x, corner & 2 ? own.max.y : own.min.y,
                               corner & 4 ? own.max.z : own.min.z};
        *box = gr_box_union(*box, gr_box_around(gr_prop_point(prop, point), 0));
    }
    return true;
}

// A kind of the user's own is a cylinder, for which a ring of eight points at each end stands.
static gr_vec3 point_of(const gr_prop *prop, gr_box own, uint32_t index) {
    static const double ring[10] = {1, 0.4142, -0.4142, -1, -1, -0.4142, 0.4142, 1, 1, 0.4142};
    if (prop->model)
        return gr_model_position(&prop->model->vertices[index]);
    return (gr_vec3){own.max.x * ring[index % 8], index < 8 ? 0 : own.max.y, own.max.x * ring[index % 8 + 2]};
}

static void place(const gr_nav_grid *grid, grotto_chunk_key key, const gr_prop *prop, gr_box own, placed *shape) {
    gr_prop turned = *prop;
    turned.position = (gr_vec3){0};
    const gr_vec3 anchor = gr_sub(prop->position, gr_chunks_box(grid->voxel_size, key, key).min),
                  x = gr_prop_point(&turned, (gr_vec3){1, 0, 0}), y = gr_prop_point(&turned, (gr_vec3){0, 1, 0}),
                  z = gr_prop_point(&turned, (gr_vec3){0, 0, 1});
    const double per_cell = 1 / grid->cell_size, per_unit = 1 / grid->unit_size;
    shape->count = prop->model ? prop->model->vertex_count : 16;
    shape->bottom = INFINITY;
    shape->top = -INFINITY;
    for (uint32_t at = 0; at < shape->count; at++) {
        const gr_vec3 point = point_of(prop, own, at);
        const gr_vec3 moved =
            gr_add(gr_add(anchor, gr_scale(x, point.x)), gr_add(gr_scale(y, point.y), gr_scale(z, point.z)));
        const float u = (float)(moved.x * per_cell), v = (float)(moved.z * per_cell);
        memcpy(shape->along[at], (float[]){u, v, u + v, u - v}, sizeof *shape->along);
        shape->y[at] = moved.y * per_unit;
        shape->bottom = gr_min(shape->bottom, shape->y[at]);
        shape->top = gr_max(shape->top, shape->y[at]);
    }
}

// Counting a triangle's corners in every slice that it reaches bounds it without clipping it.
static void assign_slices(const gr_model *model, placed *shape) {
    uint8_t own[GR_MOST_VERTICES] = {0};
    const double per_slice = SLICES / (shape->top - shape->bottom + 1);
    for (uint32_t at = 0; at < shape->count; at++) {
        own[at] = (uint8_t)((shape->y[at] - shape->bottom) * per_slice);
        shape->first[at] = model ? own[at] : 0;
        shape->last[at] = model ? own[at] : SLICES - 1;
    }
    for (size_t at = 0; model && at < model->triangle_count; at++) {
        const uint8_t *corners = model->indices + 3 * at;
        if (own[corners[0]] == own[corners[1]] && own[corners[0]] == own[corners[2]])
            continue;
        for (int corner = 0; corner < 3; corner++) {
            const uint8_t vertex = corners[corner], next = own[corners[(corner + 1) % 3]],
                          previous = own[corners[(corner + 2) % 3]];
            const uint8_t low = next < previous ? next : previous, high = next < previous ? previous : next;
            shape->first[vertex] = low < shape->first[vertex] ? low : shape->first[vertex];
            shape->last[vertex] = high > shape->last[vertex] ? high : shape->last[vertex];
        }
    }
}

// What reaches farther than neighbours look for props is cut off, so that all of them see the same.
static gr_nav_obstacle within_reach(const gr_nav_grid *grid, gr_nav_obstacle obstacle) {
    const double out = floor(grid->prop_reach.x / grid->cell_size), up = floor(grid->prop_reach.y / grid->unit_size);
    obstacle.bottom = (int32_t)gr_max(obstacle.bottom, -up);
    obstacle.top = (int32_t)gr_min(obstacle.top, GR_NAV_CHUNK_UNITS - 1 + up);
    for (int way = 0; way < 2; way++) {
        obstacle.low[way] = (int16_t)gr_max(obstacle.low[way], -out);
        obstacle.high[way] = (int16_t)gr_min(obstacle.high[way], grid->chunk_cells - 1 + out);
    }
    return obstacle;
}

static gr_nav_obstacle obstacle_of(const gr_nav_grid *grid, const slice *bounds, double bottom, double top) {
    gr_nav_obstacle obstacle = {.bottom = (int32_t)floor(bottom), .top = (int32_t)ceil(top)};
    for (int way = 0; way < DIRECTIONS; way++) {
        // However thin it is, it holds a column.
        const double middle = (bounds->low[way] + bounds->high[way]) / 2.0,
                     half = gr_max(bounds->high[way] - middle + 0.25, way < 2 ? 0.5 : 1);
        obstacle.low[way] = (int16_t)gr_max(ceil(middle - half), INT16_MIN);
        obstacle.high[way] = (int16_t)gr_min(floor(middle + half), INT16_MAX);
    }
    return within_reach(grid, obstacle);
}

// The agent walks on the rock in a cladding. But the shell rounds that rock's corners off, and there the cladding may
// stand more than a step over the floor.
static bool bar_overhangs(const gr_nav_grid *grid, const gr_model *model, const placed *shape, gr_arena *arena,
                          gr_nav_obstacles *obstacles) {
    uint32_t band = obstacles->count;
    for (size_t at = 0; at < model->triangle_count; at++) {
        gr_vec3 corners[3];
        for (size_t corner = 0; corner < 3; corner++) {
            const uint8_t vertex = model->indices[3 * at + corner];
            corners[corner] =
                (gr_vec3){(double)shape->along[vertex][0] * grid->cell_steps, shape->y[vertex] * GR_NAV_UNIT_STEPS,
                          (double)shape->along[vertex][1] * grid->cell_steps};
        }
        const gr_vec3 normal = gr_cross(gr_sub(corners[1], corners[0]), gr_sub(corners[2], corners[0]));
        if (normal.y > least_upward * gr_length(normal) && !gr_nav_band_triangle(grid, corners, arena, obstacles))
            return false;
    }
    for (; band < obstacles->count; band++) {
        obstacles->items[band].top -= grid->step;
        obstacles->items[band] = within_reach(grid, obstacles->items[band]);
    }
    return true;
}

bool gr_nav_slice_prop(const gr_nav_grid *grid, const gr_spec *spec, grotto_chunk_key key, const gr_prop *prop,
                       gr_arena *arena, gr_nav_obstacles *obstacles) {
    gr_box own;
    const bool stands = model_box(spec, prop, &own);
    if (!stands && !is_cladding(prop))
        return true;
    placed shape;
    place(grid, key, prop, own, &shape);
    if (!stands)
        return bar_overhangs(grid, prop->model, &shape, arena, obstacles);
    assign_slices(prop->model, &shape);
    slice slices[SLICES];
    for (int at = 0; at < SLICES; at++)
        slices[at] = (slice){{INFINITY, INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY, -INFINITY}};
    for (uint32_t at = 0; at < shape.count; at++) {
        for (slice *bounds = slices + shape.first[at]; bounds <= slices + shape.last[at]; bounds++) {
            for (int way = 0; way < DIRECTIONS; way++) {
                const float along = shape.along[at][way];
                bounds->low[way] = along < bounds->low[way] ? along : bounds->low[way];
                bounds->high[way] = along > bounds->high[way] ? along : bounds->high[way];
            }
        }
    }
    const double thickness = (shape.top - shape.bottom + 1) / SLICES;
    for (int at = 0; at < SLICES; at++) {
        const double bottom = shape.bottom + at * thickness;
        if (slices[at].low[0] <= slices[at].high[0] &&
            !GR_PUSH(arena, obstacles, obstacle_of(grid, &slices[at], bottom, bottom + thickness)))
            return false;
    }
    return true;
}
