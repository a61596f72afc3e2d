// A chunk as plain arrays, for a game that embeds the library and would rather not parse a GLB.
#ifndef GROTTO_ARRAYS_H
#define GROTTO_ARRAYS_H

#include <grotto/grotto.h>

#ifdef __cplusplus
extern "C" {
#endif

// What a GLB has as one node: indexed triangles, anticlockwise as seen from the air.
typedef struct grotto_mesh {
    const char *name; // such as "shell" or "water"
    uint32_t layer;   // its GROTTO_LAYER_ constant
    uint32_t vertex_count, triangle_count;
    const uint32_t *indices; // three a triangle
    const float *positions;  // three a vertex, in metres from the chunk's `origin`
    const float *normals;    // three a vertex
    const uint8_t *colors;   // four a vertex: linear RGBA
    // NULL unless the extras ask for them.
    const uint8_t *weights; // four a vertex, as _MATERIAL_WEIGHTS
    const uint8_t *surface; // four a vertex, as _SURFACE
    const float *uvs;       // two a vertex. Water or lava that flows always has them: its velocity along X and Z
    const float *tangents;  // four a vertex
    const uint8_t *blend;   // four a vertex: two textures' numbers, the second's share, and the wetness
} grotto_mesh;

typedef struct grotto_prop {
    uint64_t id;
    const char *kind; // lives as long as the cave
    uint32_t variant; // grotto_cave_write_props has its model, as the node KIND_VARIANT
    bool has_model;   // false for a marker, and for a kind of your own
    double position[3];
    float rotation[4]; // a unit quaternion: X, Y, Z, W
    float scale[3];
    double capsule_from[3], capsule_to[3], capsule_radius; // its collider; the radius is 0 if it has none
    double light_position[3];
    float light_color[3];  // linear
    float light_range;     // in metres; 0 if it has no light
    float light_intensity; // in candela
    float sound_range;     // metres from which a drip or a fall is heard; otherwise 0
} grotto_prop;

typedef struct grotto_arrays {
    grotto_content content;
    double origin[3];
    const grotto_mesh *meshes; // the shell first. None is empty
    size_t mesh_count;
    const grotto_prop *props;
    size_t prop_count;
} grotto_arrays;

// The same triangles and props as grotto_chunk_build gives. Of `def->output` it reads `layers` and `extras`.
grotto_status grotto_arrays_build(const grotto_cave *cave, const grotto_chunk_def *def, grotto_worker *worker,
                                  grotto_arrays **arrays, grotto_error *error);
void grotto_arrays_free(grotto_arrays *arrays);

#ifdef __cplusplus
}
#endif

#endif
