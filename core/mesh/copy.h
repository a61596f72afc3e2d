// Copying vertices between meshes, with whichever attributes both have.
#pragma once

#include "mesh/mesh.h"

#include <string.h>

// An empty mesh with room for colours, and for weights, surfaces and blends if `like` has them. False when memory runs
// out.
static inline bool gr_reserve_like(const gr_mesh *like, size_t vertices, size_t triangles, gr_arena *arena,
                                   gr_mesh *mesh) {
    *mesh = (gr_mesh){
        .positions = gr_arena_alloc(arena, vertices, sizeof *mesh->positions),
        .normals = gr_arena_alloc(arena, vertices, sizeof *mesh->normals),
        .colours = gr_arena_alloc(arena, vertices, sizeof *mesh->colours),
        .indices = GR_ALLOC(arena, uint32_t, 3 * triangles),
        .weights = like->weights ? GR_ALLOC(arena, gr_weights, vertices) : NULL,
        .surfaces = like->surfaces ? GR_ALLOC(arena, gr_surface, vertices) : NULL,
        .blends = like->blends ? GR_ALLOC(arena, gr_texture_blend, vertices) : NULL,
    };
    return mesh->positions && mesh->normals && mesh->colours && mesh->indices && !like->weights == !mesh->weights &&
           !like->surfaces == !mesh->surfaces && !like->blends == !mesh->blends;
}

static inline void gr_copy_vertex(const gr_mesh *source, uint32_t from, gr_mesh *mesh, uint32_t to) {
    memcpy(mesh->positions[to], source->positions[from], sizeof *mesh->positions);
    memcpy(mesh->normals[to], source->normals[from], sizeof *mesh->normals);
    memcpy(mesh->colours[to], source->colours[from], sizeof *mesh->colours);
    if (mesh->weights)
        mesh->weights[to] = source->weights[from];
    if (mesh->surfaces)
        mesh->surfaces[to] = source->surfaces[from];
    if (mesh->blends)
        mesh->blends[to] = source->blends[from];
}
