#include "encode/unwrap.h"

#include "base/error.h"
#include "mesh/copy.h"
#include "mesh/crossing.h"

#include <string.h>

// A side of the box, as it is seen from the air. U runs right and V down, so every tangent frame is right-handed.
typedef struct projection {
    gr_facing facing;
    int u_axis, v_axis;
    float u_sign, v_sign;
} projection;

enum {
    PROJECTIONS = 6
};

// For normals along +X, -X, +Y, -Y, +Z and -Z.
static const projection projections[PROJECTIONS] = {
    {GR_FACING_WALL, 2, 1, -1, -1},   {GR_FACING_WALL, 2, 1, 1, -1}, {GR_FACING_FLOOR, 0, 2, 1, 1},
    {GR_FACING_CEILING, 0, 2, 1, -1}, {GR_FACING_WALL, 0, 1, 1, -1}, {GR_FACING_WALL, 0, 1, -1, -1},
};

typedef struct unwrapper {
    const gr_mesh *source;
    uint8_t *sides;                  // a triangle's projection
    uint32_t (*copies)[PROJECTIONS]; // by vertex and projection: its index in the new part + 1, or 0
    double corner[3], step;          // in tiles; the corner is wrapped, so that floats stay precise far out
    double occlusion;
} unwrapper;

static uint8_t side_of(const gr_mesh *mesh, const uint32_t corners[3]) {
    float sum[3], normal[3] = {0, 1, 0};
    for (int axis = 0; axis < 3; axis++)
        sum[axis] = mesh->normals[corners[0]][axis] + mesh->normals[corners[1]][axis] + mesh->normals[corners[2]][axis];
    gr_unit_vector(sum, normal);
    const int axis = gr_facing_of(normal[1]) != GR_FACING_WALL ? 1 : fabsf(normal[0]) > fabsf(normal[2]) ? 0 : 2;
    return (uint8_t)(2 * axis + (normal[axis] < 0));
}

static void find_tangent(const float normal[3], const projection *side, float tangent[4]) {
    float along[3];
    for (int axis = 0; axis < 3; axis++)
        along[axis] = side->u_sign * ((axis == side->u_axis ? 1.0F : 0.0F) - normal[axis] * normal[side->u_axis]);
    memcpy(tangent, (float[4]){0, 1, 0, 1}, sizeof(float[4])); // for a normal along U, which is level
    if (fabsf(normal[side->u_axis]) < 0.9999F)
        gr_unit_vector(along, tangent);
}

static void add_vertex(const unwrapper *work, uint32_t vertex, const projection *side, bool grey, gr_mesh *mesh) {
    const uint32_t added = mesh->vertex_count++;
    const int16_t *position = work->source->positions[vertex];
    gr_copy_vertex(work->source, vertex, mesh, added);
    mesh->uvs[added][0] = side->u_sign * (float)(work->corner[side->u_axis] + position[side->u_axis] * work->step);
    mesh->uvs[added][1] = side->v_sign * (float)(work->corner[side->v_axis] + position[side->v_axis] * work->step);
    if (mesh->tangents)
        find_tangent(mesh->normals[added], side, mesh->tangents[added]);
    if (grey && work->source->surfaces[vertex].stratum != GR_NO_STRATUM)
        memset(mesh->colours[added], 255 - (int)((255 - work->source->surfaces[vertex].openness) * work->occlusion), 3);
}

static bool reserve(const unwrapper *work, size_t corners, uint32_t extras, gr_arena *arena, gr_mesh *mesh) {
    gr_mesh like = *work->source;
    like.surfaces = extras & GROTTO_EXTRA_SURFACE ? like.surfaces : NULL;
    if (!gr_reserve_like(&like, corners, corners / 3, arena, mesh))
        return false;
    mesh->uvs = gr_arena_alloc(arena, corners, sizeof *mesh->uvs);
    if (extras & GROTTO_EXTRA_TEXTURES)
        mesh->tangents = gr_arena_alloc(arena, corners, sizeof *mesh->tangents);
    return mesh->uvs && (mesh->tangents || !(extras & GROTTO_EXTRA_TEXTURES));
}

// A user's own picture has its own colours, so under it the vertices are `grey`: they keep only their occlusion. It is
// a picture of the bedrock, so ores and paints keep their colours.
static void gather(const unwrapper *work, gr_facing facing, bool grey, gr_mesh *mesh) {
    for (size_t triangle = 0; triangle < work->source->triangle_count; triangle++) {
        const uint8_t side = work->sides[triangle];
        if (projections[side].facing != facing)
            continue;
        for (size_t corner = 0; corner < 3; corner++) {
            const uint32_t vertex = work->source->indices[3 * triangle + corner];
            if (!work->copies[vertex][side]) {
                add_vertex(work, vertex, &projections[side], grey, mesh);
                work->copies[vertex][side] = mesh->vertex_count;
            }
            mesh->indices[3 * (size_t)mesh->triangle_count + corner] = work->copies[vertex][side] - 1;
        }
        mesh->triangle_count++;
    }
}

grotto_status gr_add_unwrapped(gr_scene *scene, const gr_part *part, uint32_t extras, const gr_job *job) {
    const gr_textures_spec *textures = &scene->geology->textures;
    const gr_mesh *source = &part->mesh;
    unwrapper work = {.source = source,
                      .sides = GR_ALLOC(job->scratch, uint8_t, source->triangle_count),
                      .copies = gr_arena_alloc(job->scratch, source->vertex_count, sizeof *work.copies),
                      .step = gr_step_size(scene->voxel_size, scene->key.lod) / textures->size,
                      .occlusion = scene->geology->occlusion};
    if (!work.sides || !work.copies)
        return gr_no_memory(job->error);
    memset(work.copies, 0, source->vertex_count * sizeof *work.copies);
    for (int axis = 0; axis < 3; axis++) {
        const double tiles =
            gr_key_axis(scene->key, axis) * gr_chunk_size(scene->voxel_size, scene->key.lod) / textures->size;
        work.corner[axis] = tiles - floor(tiles);
    }
    size_t counts[GR_FACINGS] = {0};
    for (size_t triangle = 0; triangle < source->triangle_count; triangle++) {
        work.sides[triangle] = side_of(source, source->indices + 3 * triangle);
        counts[projections[work.sides[triangle]].facing]++;
    }
    for (gr_facing facing = 0; facing < GR_FACINGS; facing++) {
        if (!counts[facing])
            continue;
        gr_part *added = &scene->parts[scene->part_count++];
        *added = *part;
        added->facing = facing;
        if (!reserve(&work, 3 * counts[facing], extras, job->scratch, &added->mesh))
            return gr_no_memory(job->error);
        gather(&work, facing, extras & GROTTO_EXTRA_TEXTURES && textures->urls[facing], &added->mesh);
    }
    return GROTTO_OK;
}
