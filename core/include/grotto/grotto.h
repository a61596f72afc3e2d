// libgrotto: a JSON spec goes in; chunks and whole meshes of a cave come out.
//
// Lengths are metres and angles degrees; axes are right-handed with +Y up. The library starts no threads and keeps no
// global state. Specs and caves never change, so any number of threads may share one; a worker or an export belongs
// to one thread at a time. Every `error` and `cancel` may be NULL, and so may the argument of every `_free`.
#ifndef GROTTO_GROTTO_H
#define GROTTO_GROTTO_H

#include "output.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

#define GROTTO_VERSION "0.1.0"
#define GROTTO_GENERATOR 2 // the newest, and the default. Every earlier one is kept, and its geometry never changes
#define GROTTO_ID_LENGTH 32
#define GROTTO_CHUNK_CELLS 32
#define GROTTO_MAX_LOD 4
#define GROTTO_MAX_CHUNK_INDEX (1 << 20)
#define GROTTO_MAX_CHUNK_SOURCES 32
#define GROTTO_MAX_SPEC_BYTES (8 << 20)

// ---- Errors, bytes and cancelling

typedef enum grotto_status {
    GROTTO_OK,
    GROTTO_MALFORMED,  // not JSON
    GROTTO_INVALID,    // JSON, but not a spec; or a bad argument
    GROTTO_IMPOSSIBLE, // a promise in the spec cannot be kept
    GROTTO_OVER_LIMIT,
    GROTTO_CANCELLED,
    GROTTO_NO_MEMORY,
    GROTTO_IO_FAILED,
} grotto_status;

typedef struct grotto_error {
    grotto_status status;
    char detail[512];  // plain words, valid UTF-8
    char pointer[256]; // a JSON Pointer into the input, or empty
    int line, column;  // from 1, in malformed input; otherwise 0
} grotto_error;

const char *grotto_status_title(grotto_status status);

typedef struct grotto_bytes {
    uint8_t *data;
    size_t size;
} grotto_bytes;

void grotto_bytes_free(grotto_bytes *bytes);

// Long work asks this now and then, and stops with GROTTO_CANCELLED when it answers true.
typedef struct grotto_cancel {
    bool (*requested)(void *context);
    void *context;
} grotto_cancel;

// ---- Specs

typedef struct grotto_spec grotto_spec;

grotto_status grotto_spec_read(const void *json, size_t size, grotto_spec **spec, grotto_error *error);
void grotto_spec_free(grotto_spec *spec);
const char *grotto_spec_id(const grotto_spec *spec);
// NULL if it has none.
const char *grotto_spec_name(const grotto_spec *spec);
// From 1 to GROTTO_GENERATOR.
int grotto_spec_generator(const grotto_spec *spec);
// The canonical form: reading it gives the same id.
grotto_status grotto_spec_write(const grotto_spec *spec, grotto_bytes *json, grotto_error *error);
// The same on one line, with its generator and only the values that differ from that generator's defaults.
grotto_status grotto_spec_write_terse(const grotto_spec *spec, grotto_bytes *json, grotto_error *error);
grotto_status grotto_spec_schema(grotto_bytes *json, grotto_error *error);

// ---- Edits: solids dug, filled or painted, in order, after everything else. See also digging.h

typedef enum grotto_op {
    GROTTO_DIG,
    GROTTO_FILL,
    GROTTO_PAINT,   // changes the material, and no geometry
    GROTTO_MARK,    // changes no rock. Only an effect has it
    GROTTO_DEPOSIT, // pours loose material from the solid. Settling adds it, as a GROTTO_TALUS
    GROTTO_ERODE,   // digs, and settling piles the rock up below likewise
} grotto_op;

// What grotto_request_settle adds to a caller's edits.
typedef enum grotto_effect {
    GROTTO_NO_EFFECT, // the caller's own edit
    GROTTO_COLLAPSE,  // a box that digs away loose rock. Those of one piece share an `id`
    GROTTO_CHIP,      // a sphere round one sample, which stands in for an edit that is too small to hold any
    GROTTO_LOST_PROP, // marks the anchor of the prop with this `id`
    GROTTO_DRAIN,     // marks a basin: its water falls from `from` to `to`
    GROTTO_FLOOD,     // marks a box, level with a pool, in which its water has run into a dug hollow
    GROTTO_DRY_BED,   // marks a capsule along a stream that a dig has cut off. Its `id` names the stream and the place
    GROTTO_SPILL,     // marks where that stream now ends: it falls from `from` to `to`
    GROTTO_TALUS,     // fills the heap in which loose material has come to rest
} grotto_effect;

typedef enum grotto_solid {
    GROTTO_SPHERE,
    GROTTO_CAPSULE,
    GROTTO_BOX,
    GROTTO_MESH,
    GROTTO_HEAP, // only an effect has it
} grotto_solid;

// Closed: an even number of triangles meet at each edge.
typedef struct grotto_polyhedron {
    const double (*vertices)[3];
    const uint32_t (*triangles)[3];
    uint32_t vertex_count, triangle_count;
} grotto_polyhedron;

typedef struct grotto_solid_data grotto_solid_data;

typedef struct grotto_edit {
    grotto_op op;
    grotto_solid shape;
    double center[3];      // sphere, box
    double from[3], to[3]; // capsule
    double radius;         // sphere, capsule
    double size[3];        // box
    double rotation[3];    // box: about X, then Y, then Z
    double roughness;      // noise moves its surface outwards by up to this much
    uint32_t material;     // fill, paint: from grotto_spec_material, or 0 for the rock's own
    grotto_effect effect;
    uint64_t id;   // of an effect
    double volume; // deposit: m³, or 0 for as much as the solid holds of air
    double repose; // deposit, erode: the steepest slope of the heap, or 0 for 34 degrees
    double rubble; // deposit, erode: the size of the stones, or 0 for sand
    const grotto_polyhedron *mesh;
    // The library's own form of a mesh or a heap, without which a chunk refuses it. Reading or making a request sets
    // it.
    const grotto_solid_data *data;
} grotto_edit;

typedef struct grotto_edits {
    grotto_edit *items;
    size_t count;
} grotto_edits;

// Reads {"edits": [...]}, with built-in materials only and no mesh. grotto_request_read takes all that a request may
// hold.
grotto_status grotto_edits_read(const void *json, size_t size, grotto_edits *edits, grotto_error *error);
// The canonical form of the same document.
grotto_status grotto_edits_write(grotto_edits edits, grotto_bytes *json, grotto_error *error);
// Only for what grotto_edits_read made.
void grotto_edits_free(grotto_edits *edits);

// An edit's `mesh` and `data` belong to its request. Copies that outlive it are retained, and released when done with.
void grotto_edits_retain(grotto_edits edits);
void grotto_edits_release(grotto_edits edits);
// The memory that those two take.
size_t grotto_edit_data_bytes(const grotto_edit *edit);

// ---- Workers: the scratch memory of one thread

typedef enum grotto_simd {
    GROTTO_SIMD_AUTO,
    GROTTO_SIMD_BASELINE, // the kernels that every CPU has; the bytes are the same
    GROTTO_SIMD_AVX2,     // nothing wider than AVX2
} grotto_simd;

typedef enum grotto_stage {
    GROTTO_STAGE_PLAN,
    GROTTO_STAGE_FIELD,
    GROTTO_STAGE_MESH,
    GROTTO_STAGE_DRESSING,
    GROTTO_STAGE_ENCODE,
    GROTTO_STAGE_GZIP,
    GROTTO_STAGE_NAV,
    GROTTO_STAGE_COUNT,
} grotto_stage;

typedef struct grotto_profile {
    uint64_t nanoseconds[GROTTO_STAGE_COUNT];
    size_t peak_scratch_bytes;
} grotto_profile;

typedef struct grotto_worker grotto_worker;

// NULL when memory runs out.
grotto_worker *grotto_worker_create(grotto_simd simd);
void grotto_worker_free(grotto_worker *worker);
// What the worker spent since this was last called.
grotto_profile grotto_worker_take_profile(grotto_worker *worker);
const char *grotto_stage_name(grotto_stage stage);

grotto_status grotto_gzip(grotto_worker *worker, grotto_bytes plain, grotto_bytes *zipped, grotto_error *error);

// ---- Caves

typedef struct grotto_cave grotto_cave;

typedef struct grotto_box {
    double min[3], max[3];
} grotto_box;

typedef struct grotto_cave_info {
    double voxel_size;
    double chunk_size; // at level 0
    grotto_box bounds; // infinite in X and Z when endless
    bool endless;
    double water_level; // the Y of the water table; minus infinity if there is none
    size_t poi_count;
    size_t memory_bytes; // the most that the cave will hold
} grotto_cave_info;

typedef struct grotto_poi {
    const char *name; // these strings live as long as the cave
    const char *kind;
    const char *meta; // JSON text, or NULL
    double position[3];
    double radius;
    bool has_spawn;
    double spawn[3]; // on the floor, with room for the agent
} grotto_poi;

// Does the global work, once. The spec may be freed afterwards.
grotto_status grotto_cave_plan(const grotto_spec *spec, grotto_worker *worker, const grotto_cancel *cancel,
                               grotto_cave **cave, grotto_error *error);
void grotto_cave_free(grotto_cave *cave);
grotto_cave_info grotto_cave_describe(const grotto_cave *cave);
grotto_poi grotto_cave_poi(const grotto_cave *cave, size_t index);
// A spec with the bounds, POIs and links that the seed chose. It gives the same geometry.
grotto_status grotto_cave_write_resolved(const grotto_cave *cave, grotto_bytes *json, grotto_error *error);
// The same rooms, passages and walls as a spec of the newest generator, whose mended faults are all that differs.
grotto_status grotto_cave_upgrade(const grotto_cave *cave, grotto_spec **upgraded, grotto_error *error);
// A plain GLB of the models of its props, a node each, named KIND_VARIANT. Empty if it has none.
grotto_status grotto_cave_write_props(const grotto_cave *cave, grotto_bytes *glb, grotto_error *error);

// ---- Choosing a part of a cave

typedef struct grotto_chunk_key {
    int32_t lod, x, y, z;
} grotto_chunk_key;

typedef enum grotto_extent {
    GROTTO_WHOLE_CAVE, // refused for an endless one
    GROTTO_IN_BOX,
    GROTTO_IN_SPHERE, // nearest chunk centre first
} grotto_extent;

typedef struct grotto_selection {
    grotto_extent extent;
    grotto_box box;
    double center[3], radius;
    int32_t lod;
    // Above 0, with a sphere: level `lod` reaches this far from the centre, and each next level twice as far as the
    // last. The chunks then tile space, and those that touch are at most one level apart.
    double lod_distance;
} grotto_selection;

typedef struct grotto_chunk_list {
    grotto_chunk_key *keys;
    size_t count;
} grotto_chunk_list;

// Every selected chunk that may have geometry, in a fixed order. It plans nothing, and more than `limit` chunks are
// refused before they are listed.
grotto_status grotto_cave_list_chunks(const grotto_cave *cave, const grotto_selection *selection, grotto_edits edits,
                                      size_t limit, grotto_chunk_list *list, grotto_error *error);
void grotto_chunk_list_free(grotto_chunk_list *list);

// The chunks of one level that an edit may change, from `first` to `last` inclusive. False if there are none.
bool grotto_edit_chunk_range(const grotto_cave *cave, const grotto_edit *edit, int32_t lod, grotto_chunk_key *first,
                             grotto_chunk_key *last);
// The part of those in which it may change the rock. At level 0 the navigation mesh reaches a little farther.
bool grotto_edit_rock_range(const grotto_cave *cave, const grotto_edit *edit, int32_t lod, grotto_chunk_key *first,
                            grotto_chunk_key *last);
// Whether it may change one chunk. This is tighter than grotto_edit_chunk_range, and like it plans no region. For the
// navigation layer to be covered, a request must be settled: see digging.h.
bool grotto_edit_touches(const grotto_cave *cave, const grotto_edit *edit, grotto_chunk_key key);
// False only if it changes no chunk from `first` to `last`, so that a search may skip them all.
bool grotto_edit_nears(const grotto_cave *cave, const grotto_edit *edit, grotto_chunk_key first, grotto_chunk_key last);
// Fills `sources` with the chunks that these layers of a chunk are made from, itself first, and returns how many there
// are. The layers are the same with or without the edits that touch none of them.
size_t grotto_chunk_sources(grotto_chunk_key key, uint32_t layers, grotto_chunk_key sources[GROTTO_MAX_CHUNK_SOURCES]);

grotto_status grotto_cave_write_graph(const grotto_cave *cave, const grotto_selection *selection, grotto_worker *worker,
                                      const grotto_cancel *cancel, grotto_bytes *json, grotto_error *error);
grotto_status grotto_cave_write_map(const grotto_cave *cave, const grotto_selection *selection, grotto_worker *worker,
                                    const grotto_cancel *cancel, grotto_bytes *svg, grotto_error *error);

// ---- Chunks. Their formats, layers and extras are in output.h

typedef struct grotto_chunk_def {
    grotto_chunk_key key;
    grotto_output output;
    grotto_edits edits; // in order; at least those that touch one of grotto_chunk_sources
    const grotto_cancel *cancel;
} grotto_chunk_def;

typedef enum grotto_content {
    GROTTO_GEOMETRY,
    GROTTO_ALL_ROCK,
    GROTTO_ALL_AIR,
} grotto_content;

typedef struct grotto_chunk {
    grotto_content content;
    grotto_bytes bytes; // empty unless the content is GROTTO_GEOMETRY, which NRRD always is
} grotto_chunk;

grotto_status grotto_chunk_build(const grotto_cave *cave, const grotto_chunk_def *def, grotto_worker *worker,
                                 grotto_chunk *chunk, grotto_error *error);

// The output, with just those seams that close this chunk against its neighbours in a selection with `lod_distance`.
// Chunks that are built so can all be drawn as they are, and leave no cracks.
grotto_output grotto_output_for_chunk(const grotto_cave *cave, const grotto_selection *selection, grotto_chunk_key key,
                                      grotto_output output);

// ---- Exports: many chunks as one file
//
// Build a piece for each listed chunk, on any threads; add the pieces in the list's order; finish; read the file.

typedef struct grotto_piece grotto_piece;
typedef struct grotto_export grotto_export;

typedef struct grotto_export_def {
    grotto_output output;
    grotto_chunk_list chunks; // must outlive the export
    FILE *scratch;            // an empty file, open to write and read, that holds the geometry; NULL holds it in memory
} grotto_export_def;

// The cave must outlive the export.
grotto_status grotto_export_begin(const grotto_cave *cave, const grotto_export_def *def, grotto_export **file,
                                  grotto_error *error);
// Before the first piece is added: promises to read after each, until `count` is 0. That gives the bytes that are
// already final, such as an OBJ's vertices, which then need no scratch. Those that are left unread stay in memory.
void grotto_export_read_early(grotto_export *file);
// Holds up to so many bytes of the geometry in memory, which is quicker, before it writes any to the scratch file.
void grotto_export_hold(grotto_export *file, uint64_t bytes);
grotto_status grotto_piece_build(const grotto_cave *cave, const grotto_chunk_def *def, grotto_worker *worker,
                                 grotto_piece **piece, grotto_error *error);
void grotto_piece_free(grotto_piece *piece);
grotto_status grotto_export_add(grotto_export *file, const grotto_piece *piece, grotto_error *error);
uint64_t grotto_export_scratch_bytes(const grotto_export *file);
// `size` is 0 when no piece had geometry.
grotto_status grotto_export_finish(grotto_export *file, uint64_t *size, grotto_error *error);
// The file's next bytes; `count` is 0 at its end.
grotto_status grotto_export_read(grotto_export *file, void *buffer, size_t capacity, size_t *count,
                                 grotto_error *error);
void grotto_export_free(grotto_export *file);

#ifdef __cplusplus
}
#endif

#endif
