#include "dressing/models/sculpt.h"

#include "base/trig.h"

#include <string.h>

void gr_sculpt_begin(gr_sculpt *sculpt, gr_model *model, const gr_prop_colours *palette, const gr_dressing_spec *keys,
                     uint64_t key, uint32_t variant) {
    sculpt->model = model;
    sculpt->palette = palette;
    sculpt->keys = keys;
    sculpt->is_glowing = false;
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
    sculpt->glowing[sculpt->triangle_count] = sculpt->is_glowing;
    uint8_t *corners = sculpt->triangles[sculpt->triangle_count++];
    corners[0] = (uint8_t)a;
    corners[1] = (uint8_t)b;
    corners[2] = (uint8_t)c;
}

void gr_sculpt_quad(gr_sculpt *sculpt, uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
    gr_sculpt_triangle(sculpt, a, b, c);
    gr_sculpt_triangle(sculpt, a, c, d);
}

void gr_sculpt_sheet(gr_sculpt *sculpt, uint32_t first, uint32_t columns) {
    for (uint32_t at = first; at + columns < sculpt->point_count; at++)
        if ((at - first) % columns + 1 < columns)
            gr_sculpt_quad(sculpt, at, at + 1, at + 1 + columns, at + columns);
}

void gr_sculpt_glow(gr_sculpt *sculpt, gr_vec3 glow, gr_vec3 lamp, double range) {
    if (sculpt->keys->lights == 0)
        return;
    sculpt->model->glow = glow;
    sculpt->model->lamp = lamp;
    sculpt->model->lamp_range = range;
}

void gr_sculpt_roots(gr_sculpt *sculpt, int count, double y, double radius) {
    gr_model *model = sculpt->model;
    for (int side = 0; side < count; side++)
        model->roots[model->root_count++] =
            (gr_vec3){radius * gr_cos(360.0 / count * side), y, radius * gr_sin(360.0 / count * side)};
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

// A triangle's farthest corner counts in every slice that the triangle reaches.
static void measure_slices(gr_model *model) {
    const int32_t height = model->high[1] - model->low[1] + 1;
    for (size_t at = 0; at < model->triangle_count; at++) {
        double radius = 0;
        int32_t first = GR_MODEL_SLICES, last = 0;
        for (size_t corner = 0; corner < 3; corner++) {
            const gr_model_vertex *vertex = &model->vertices[model->indices[3 * at + corner]];
            const int32_t slice = (vertex->position[1] - model->low[1]) * GR_MODEL_SLICES / height;
            radius = gr_max(radius, gr_length(gr_flat(gr_model_position(vertex))));
            first = slice < first ? slice : first;
            last = slice > last ? slice : last;
        }
        for (; first <= last; first++)
            model->slices[first] = gr_max(model->slices[first], radius);
    }
}

// Puts the glowing triangles last.
static void order_triangles(const gr_sculpt *sculpt, uint8_t *indices) {
    gr_model *model = sculpt->model;
    const bool glows = gr_dot(model->glow, model->glow) > 0;
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t at = 0; at < sculpt->triangle_count; at++) {
            if ((glows && sculpt->glowing[at]) != pass)
                continue;
            indices = mempcpy(indices, sculpt->triangles[at], 3);
            model->glowing_count += (uint32_t)pass;
        }
    }
}

bool gr_sculpt_finish(gr_sculpt *sculpt, gr_arena *arena) {
    gr_model *model = sculpt->model;
    gr_model_vertex *vertices = GR_ALLOC(arena, gr_model_vertex, sculpt->point_count);
    uint8_t *indices = gr_arena_alloc(arena, sculpt->triangle_count, sizeof *sculpt->triangles);
    if (!vertices || !indices)
        return false;
    order_triangles(sculpt, indices);
    model->indices = indices;
    gr_vec3 sums[GR_MOST_VERTICES] = {0};
    sum_normals(sculpt, sums);
    for (uint32_t at = 0; at < sculpt->point_count; at++)
        vertices[at] = vertex_of(&sculpt->points[at], sums[at]);
    model->vertices = vertices;
    model->vertex_count = sculpt->point_count;
    model->triangle_count = sculpt->triangle_count;
    measure(model);
    if (model->fits_closely)
        measure_slices(model);
    return true;
}
