// Judges a surface as a physics engine would: welded by position, and in exact integers.
//
// Add meshes to a `soup` with soup_add, each at its place on one lattice, then call soup_topology.
#pragma once

#include "base/hash.h"
#include "base/sets.h"
#include "mesh/mesh.h"

#include <stdlib.h>
#include <string.h>

typedef struct soup_corner {
    int64_t position[3];
    float normal[3];
} soup_corner;

// Three corners a triangle. All zeros is an empty soup.
typedef struct soup {
    soup_corner *corners;
    size_t count;
} soup;

typedef struct topology {
    size_t vertices, triangles;
    size_t open_edges;       // with no triangle on the other side
    size_t bad_edges;        // run twice in one direction: doubled, or wound against a neighbour
    size_t pinched_vertices; // fans beyond the first at a vertex; for closed surfaces
    size_t zero_area;
    size_t doubled_triangles;          // back to back
    size_t creased_corners;            // whose normal is not that of the first corner at their position
    double backward_share;             // of the area, where the normals oppose the winding
    size_t air_bodies, floating_rocks; // closed surfaces that hold air, and rock
    double air_volume;                 // in cubic cells
} topology;

static inline void *must_allocate(void *memory) {
    if (!memory)
        abort();
    return memory;
}

// The soup's lattice is that of level 0.
static inline void soup_add(soup *all, const gr_mesh *mesh, grotto_chunk_key key) {
    const int64_t chunk[3] = {key.x, key.y, key.z};
    const size_t added = 3 * (size_t)mesh->triangle_count;
    all->corners = must_allocate(realloc(all->corners, (all->count + added + 1) * sizeof *all->corners));
    for (size_t i = 0; i < added; i++) {
        soup_corner *corner = &all->corners[all->count++];
        for (int axis = 0; axis < 3; axis++) {
            corner->position[axis] =
                (chunk[axis] * GR_CELLS * GR_SUBCELLS + mesh->positions[mesh->indices[i]][axis]) * (1 << key.lod);
            corner->normal[axis] = mesh->normals[mesh->indices[i]][axis];
        }
    }
}

static inline void soup_free(soup *all) {
    free(all->corners);
    *all = (soup){0};
}

static inline gr_vec3 soup_point(const soup *all, size_t corner) {
    const int64_t *position = all->corners[corner].position;
    return (gr_vec3){(double)position[0], (double)position[1], (double)position[2]};
}

// Twice the area, along the normal. Exact, as the sides are small integers.
static inline gr_vec3 soup_area(const soup *all, size_t first_corner) {
    const gr_vec3 a = soup_point(all, first_corner);
    return gr_cross(gr_sub(soup_point(all, first_corner + 1), a), gr_sub(soup_point(all, first_corner + 2), a));
}

// For each corner, the first corner at the same position.
static inline uint32_t *soup_weld(const soup *all, gr_arena *arena) {
    const size_t slots = all->count * 2 + 1;
    uint32_t *table = must_allocate(gr_arena_zeroed(arena, slots, sizeof *table)); // one more than the corner
    uint32_t *welded = must_allocate(gr_arena_zeroed(arena, all->count, sizeof *welded));
    for (uint32_t i = 0; i < all->count; i++) {
        const int64_t *at = all->corners[i].position;
        size_t slot = gr_hash_cell(0, at[0], at[1], at[2]) % slots;
        while (table[slot] && memcmp(all->corners[table[slot] - 1].position, at, 3 * sizeof *at) != 0)
            slot = (slot + 1) % slots;
        table[slot] = table[slot] ? table[slot] : i + 1;
        welded[i] = table[slot] - 1;
    }
    return welded;
}

static inline uint32_t next_corner(uint32_t corner) {
    return corner % 3 == 2 ? corner - 2 : corner + 1;
}

// A corner stands for the edge that leaves it.
static inline void measure_edges(const soup *all, const uint32_t *welded, gr_arena *arena, topology *found) {
    uint32_t *chain =
        must_allocate(gr_arena_zeroed(arena, all->count, sizeof *chain)); // the next corner at the vertex, or 0
    for (uint32_t i = 0; i < all->count; i++) {
        if (welded[i] != i) {
            chain[i] = chain[welded[i]];
            chain[welded[i]] = i;
        }
    }
    uint32_t *fans = must_allocate(gr_sets_create(arena, (uint32_t)all->count));
    for (uint32_t i = 0; i < all->count; i++) {
        const uint32_t head = welded[next_corner(i)], apex = welded[next_corner(next_corner(i))];
        uint32_t along = 0, against = 0, other = welded[i];
        do {
            along += welded[next_corner(other)] == head;
            if (welded[next_corner(next_corner(other))] == head) {
                against++;
                gr_sets_join(fans, i, other);
                found->doubled_triangles += i % 3 == 0 && welded[next_corner(other)] == apex;
            }
        } while ((other = chain[other]));
        found->open_edges += against == 0;
        found->bad_edges += along > 1;
    }
    for (uint32_t i = 0; i < all->count; i++)
        found->pinched_vertices += fans[i] == i;
    found->pinched_vertices -= found->vertices;
}

static inline void measure_triangles(const soup *all, topology *found) {
    double total = 0, backward = 0;
    for (uint32_t i = 0; i < all->count; i += 3) {
        const gr_vec3 area = soup_area(all, i);
        double facing = 0;
        for (size_t corner = i; corner < i + 3; corner++) {
            const float *normal = all->corners[corner].normal;
            facing += gr_dot(area, (gr_vec3){normal[0], normal[1], normal[2]});
        }
        found->zero_area += gr_dot(area, area) == 0;
        total += gr_length(area);
        backward += facing > 0 ? 0 : gr_length(area);
    }
    found->backward_share = total > 0 ? backward / total : 0;
}

static inline void measure_bodies(const soup *all, const uint32_t *welded, gr_arena *arena, topology *found) {
    uint32_t *bodies = must_allocate(gr_sets_create(arena, (uint32_t)all->count));
    double *volumes = must_allocate(gr_arena_zeroed(arena, all->count, sizeof *volumes));
    for (uint32_t i = 0; i < all->count; i++)
        gr_sets_join(bodies, welded[i], welded[next_corner(i)]);
    for (uint32_t i = 0; i < all->count; i += 3) {
        const uint32_t body = gr_set_of(bodies, welded[i]);
        volumes[body] -= gr_dot(gr_sub(soup_point(all, i), soup_point(all, body)), soup_area(all, i)) / 6;
    }
    for (uint32_t i = 0; i < all->count; i++) {
        found->air_bodies += volumes[i] > 0;
        found->floating_rocks += volumes[i] < 0;
        found->air_volume += volumes[i] / GR_SUBCELLS / GR_SUBCELLS / GR_SUBCELLS;
    }
}

static inline topology soup_topology(const soup *all) {
    topology found = {.triangles = all->count / 3};
    gr_arena arena = {0};
    const uint32_t *welded = soup_weld(all, &arena);
    for (uint32_t i = 0; i < all->count; i++) {
        const float *normal = all->corners[i].normal, *first = all->corners[welded[i]].normal;
        found.vertices += welded[i] == i;
        found.creased_corners += normal[0] != first[0] || normal[1] != first[1] || normal[2] != first[2];
    }
    measure_edges(all, welded, &arena, &found);
    measure_triangles(all, &found);
    measure_bodies(all, welded, &arena, &found);
    gr_arena_free(&arena);
    return found;
}

// NULL for a closed two-manifold with no degenerate triangle; otherwise what is wrong with it.
static inline const char *topology_fault(topology found) {
    return found.open_edges          ? "an open edge"
           : found.bad_edges         ? "a doubled or miswound edge"
           : found.pinched_vertices  ? "a pinched vertex"
           : found.zero_area         ? "a triangle of zero area"
           : found.doubled_triangles ? "a doubled triangle"
                                     : NULL;
}
