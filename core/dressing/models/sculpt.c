#include "dressing/models/sculpt.h"

#include "base/trig.h"

void gr_sculpt_begin(gr_sculpt *sculpt, gr_model *model, const gr_prop_colours *palette, uint64_t key,
                     uint32_t variant) {
    sculpt->model = model;
    sculpt->palette = palette;
    sculpt->key = key;
    sculpt->variant = variant;
    sculpt->draws = sculpt->point_count = sculpt->triangle_count = 0;
}

uint32_t gr_sculpt_point(gr_sculpt *sculpt, gr_point point) {
    sculpt->points[sculpt->point_count] = point;
    return sculpt->point_count++;
}

void gr_sculpt_triangle(gr_sculpt *sculpt, uint32_t a, uint32_t b, uint32_t c) {
    if (a == b || b == c || c == a)
        return;
    uint8_t *corners = sculpt->triangles[sculpt->triangle_count++];
    corners[0] = (uint8_t)a;
    corners[1] = (uint8_t)b;
    corners[2] = (uint8_t)c;
}

void gr_sculpt_quad(gr_sculpt *sculpt, uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
    gr_sculpt_triangle(sculpt, a, b, c);
    gr_sculpt_triangle(sculpt, a, c, d);
}

void gr_sculpt_roots(gr_sculpt *sculpt, double y, double radius) {
    gr_model *model = sculpt->model;
    for (int side = 0; side < 4; side++)
        model->roots[model->root_count++] = (gr_vec3){radius * gr_cos(90 * side), y, radius * gr_sin(90 * side)};
}

static void sum_normals(const gr_sculpt *sculpt, gr_vec3 sums[GR_MOST_VERTICES]) {
    for (uint32_t triangle = 0; triangle < sculpt->triangle_count; triangle++) {
        const uint8_t *corners = sculpt->triangles[triangle];
        const gr_vec3 first = sculpt->points[corners[0]].position;
        const gr_vec3 normal = gr_normalize(gr_cross(gr_sub(sculpt->points[corners[1]].position, first),
                                                     gr_sub(sculpt->points[corners[2]].position, first)));
        for (int corner = 0; corner < 3; corner++)
            sums[corners[corner]] = gr_add(sums[corners[corner]], normal);
    }
}

static double quantized(double value, double least, double unit) {
    return floor(gr_clamp(value, least, 1) * unit + 0.5);
}

static gr_model_vertex vertex_of(const gr_point *point, gr_vec3 mean_normal) {
    const gr_vec3 normal = gr_normalize(gr_dot(point->normal, point->normal) > 0 ? point->normal : mean_normal);
    gr_model_vertex vertex = {.colour[3] = UINT8_MAX};
    for (int axis = 0; axis < 3; axis++) {
        vertex.position[axis] = (int16_t)quantized(gr_axis(point->position, axis), -1, GR_MODEL_UNIT);
        vertex.normal[axis] = (int8_t)quantized(gr_axis(normal, axis), -1, INT8_MAX);
        vertex.colour[axis] = (uint8_t)quantized(gr_axis(point->colour, axis), 0, UINT8_MAX);
    }
    return vertex;
}

static void measure(gr_model *model) {
    for (int axis = 0; axis < 3; axis++)
        model->low[axis] = model->high[axis] = model->vertices->position[axis];
    for (const gr_model_vertex *vertex = model->vertices; vertex < model->vertices + model->vertex_count; vertex++) {
        model->radius = gr_max(model->radius, gr_length(gr_flat(gr_model_position(vertex))));
        for (int axis = 0; axis < 3; axis++) {
            model->low[axis] = (int16_t)gr_min(model->low[axis], vertex->position[axis]);
            model->high[axis] = (int16_t)gr_max(model->high[axis], vertex->position[axis]);
        }
    }
}

bool gr_sculpt_finish(gr_sculpt *sculpt, gr_arena *arena) {
    gr_model *model = sculpt->model;
    gr_model_vertex *vertices = GR_ALLOC(arena, gr_model_vertex, sculpt->point_count);
    model->indices = gr_arena_copy(arena, sculpt->triangles, sculpt->triangle_count, sizeof *sculpt->triangles);
    if (!vertices || !model->indices)
        return false;
    gr_vec3 sums[GR_MOST_VERTICES] = {0};
    sum_normals(sculpt, sums);
    for (uint32_t at = 0; at < sculpt->point_count; at++)
        vertices[at] = vertex_of(&sculpt->points[at], sums[at]);
    model->vertices = vertices;
    model->vertex_count = sculpt->point_count;
    model->triangle_count = sculpt->triangle_count;
    measure(model);
    return true;
}
