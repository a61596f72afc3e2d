#include "encode/gltf/model_vertices.h"

#include "encode/projection.h"

// A model's unit is about a metre in the cave, and a tile is 1.6 m.
static const float tiles_a_unit = 0.625F;

typedef struct plain_vertex {
    float position[3], normal[3];
    uint8_t colour[4];
} plain_vertex;

typedef struct mapping {
    float uv[2], tangent[4];
} mapping;

gr_vertex_layout gr_vertex_layout_of(bool quantized, bool has_uvs) {
    const size_t size = quantized ? sizeof(gr_model_vertex) : sizeof(plain_vertex);
    return (gr_vertex_layout){
        quantized,
        has_uvs,
        .normal = quantized ? offsetof(gr_model_vertex, normal) : offsetof(plain_vertex, normal),
        .colour = quantized ? offsetof(gr_model_vertex, colour) : offsetof(plain_vertex, colour),
        .uv = size,
        .tangent = size + offsetof(mapping, tangent),
        .stride = size + (has_uvs ? sizeof(mapping) : 0),
    };
}

static inline plain_vertex plain_vertex_of(const gr_model_vertex *vertex) {
    const gr_vec3 normal = gr_model_normal(vertex);
    plain_vertex plain = {.normal = {(float)normal.x, (float)normal.y, (float)normal.z}};
    for (int axis = 0; axis < 3; axis++)
        plain.position[axis] = gr_plain_coordinate(vertex->position[axis]);
    memcpy(plain.colour, vertex->colour, sizeof plain.colour);
    return plain;
}

static inline void put_vertex(const gr_model_vertex *vertex, const mapping *mapped, const gr_vertex_layout *layout,
                              uint8_t *out) {
    if (layout->quantized) {
        memcpy(out, vertex, sizeof *vertex);
    } else {
        const plain_vertex plain = plain_vertex_of(vertex);
        memcpy(out, &plain, sizeof plain);
    }
    if (layout->has_uvs)
        memcpy(out + layout->uv, mapped, sizeof *mapped);
}

void gr_append_model(const gr_model *model, const gr_vertex_layout *layout, gr_buffer *vertices, gr_buffer *indices) {
    uint8_t *out = gr_buffer_extend(vertices, model->vertex_count * layout->stride);
    if (out && layout->stride == sizeof *model->vertices)
        memcpy(out, model->vertices, model->vertex_count * sizeof *model->vertices);
    else
        for (uint32_t at = 0; out && at < model->vertex_count; at++)
            put_vertex(&model->vertices[at], &(mapping){0}, layout, out + at * layout->stride);
    gr_buffer_append(indices, model->indices, 3 * (size_t)model->triangle_count);
}

// Each model starts at its own place in the tile, so that no two show the same marks.
static void append_copy(const gr_model *model, gr_model_vertex vertex, const gr_projection *side,
                        const gr_vertex_layout *layout, gr_buffer *vertices) {
    const plain_vertex plain = plain_vertex_of(&vertex);
    mapping mapped = {
        .uv = {side->u_sign * tiles_a_unit * plain.position[side->u_axis] + (float)gr_random(model->index, 0),
               side->v_sign * tiles_a_unit * plain.position[side->v_axis] + (float)gr_random(model->index, 1)}};
    gr_find_tangent(plain.normal, side, mapped.tangent);
    gr_brighten_for_texture(vertex.colour);
    uint8_t *out = gr_buffer_extend(vertices, layout->stride);
    if (out)
        put_vertex(&vertex, &mapped, layout, out);
}

void gr_append_unwrapped_model(const gr_model *model, const gr_vertex_layout *layout, gr_buffer *vertices,
                               gr_buffer *indices) {
    uint16_t copies[GR_MOST_VERTICES][GR_PROJECTIONS] = {0}, count = 0; // each one's index + 1, or 0
    for (size_t triangle = 0; triangle < model->triangle_count; triangle++) {
        const uint8_t *corners = model->indices + 3 * triangle;
        float sum[3] = {0};
        for (int corner = 0; corner < 3; corner++)
            for (int axis = 0; axis < 3; axis++)
                sum[axis] += (float)model->vertices[corners[corner]].normal[axis];
        const uint8_t side = gr_projection_for(sum);
        for (int corner = 0; corner < 3; corner++) {
            uint16_t *copy = &copies[corners[corner]][side];
            if (!*copy) {
                append_copy(model, model->vertices[corners[corner]], &gr_projections[side], layout, vertices);
                *copy = ++count;
            }
            gr_buffer_append(indices, &(uint16_t){*copy - 1}, sizeof *copy);
        }
    }
}
