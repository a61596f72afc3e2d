// The structs behind the field's handles, for its own files and for the paint stage.
#pragma once

#include "field/field.h"
#include "field/islands.h"
#include "field/kernels/kernels.h"
#include "field/metaball.h"
#include "field/solid_index.h"
#include "plan/index.h"

// Islands of rock and air, labelled once for caves whose volumes leave no sample certain.
typedef struct gr_island_map {
    int32_t first[3], size[3]; // bricks
    uint64_t *flips;           // for each brick, a bit for each sample that changes side; NULL if there is no map
} gr_island_map;

// The coarse field of a whole cave, if that is small.
typedef struct gr_coarse_map {
    int32_t first[3], size[3];  // bricks; 0 if there is no map
    uint16_t *numbers;          // for each brick, by Y, Z and X: its place in `bricks`
    int8_t (*bricks)[GR_BATCH]; // the first is solid rock
    uint16_t count;
} gr_coarse_map;

typedef GR_LIST(gr_window_solid) gr_solids;

struct gr_field {
    const gr_plan *plan;
    const gr_spec *spec;
    gr_clearances clearances;
    const gr_rock *rocks[GR_MAX_BIOMES]; // by the biome's number
    gr_level levels[GROTTO_MAX_LOD + 1];
    gr_level untiled_levels[GROTTO_MAX_LOD + 1]; // the same with no ways
    gr_clearances plain_clearances;              // with no relief, for the coarse field
    gr_level coarse_level;                       // that of level 0's coarse field
    gr_solids shape_solids; // the spec's shapes in order, with what their rules derive and the taluses that they leave
    gr_index shapes;        // the bodies of those
    gr_data_list taluses;
    gr_window_solid hill; // `bounds.mesh`
    gr_metaball_noise metaball;
    gr_spawn *spawns;     // for each POI
    gr_region ledges;     // only chambers
    gr_ways *ways;        // NULL if the cave needs none
    gr_opening *openings; // for each doorway
    gr_island_map island_map;
    gr_coarse_map coarse_map;
    struct gr_ores *ores; // NULL if the spec has none
    bool has_undiggable;  // the spec has a material, POI or link that cannot be dug
    gr_arena arena;
};

struct gr_chunk_field {
    const gr_field *field;
    const gr_level *level;
    const gr_job *job;
    grotto_chunk_key key;
    gr_box box;        // round its samples, halo included
    gr_place origin;   // of its sample (0, 0, 0)
    int32_t bricks[3]; // that are sampled, from the first: GR_WINDOW, but in a patch
    gr_held_regions held;
    gr_window window;
    GR_LIST(gr_window) small_windows;   // see gr_find_small_window
    struct gr_brick_cache *brick_cache; // or NULL
    const char *cave;                   // its id there
    gr_solids solids;
    gr_slab_index solid_index;    // made when they are carved
    uint32_t shape_solids;        // how many of them, from the first, are the spec's
    bool has_last_shape;          // of the field's so far
    bool has_heaps;               // among its solids
    struct gr_memo *memo;         // or NULL. It holds the solids and their index
    bool only_signs;              // of its volume's samples are wanted, which costs much less among many solids
    struct gr_patch_signs *signs; // or NULL. They stand for the solids that come before its own
    gr_volume natural;            // before any solid; its samples are NULL until they are needed
    gr_volume volume;
    gr_window_lattice coarse; // its samples are NULL until gr_chunk_field_sample_coarse
    // What decides the materials that its digs must spare, and those that its vertices show; see makeup.h. Each is
    // gathered when it is first needed, and stays NULL if there is nothing to decide.
    const struct gr_chunk_materials *protection, *covers;
    bool knows_protection, knows_covers;
};

// The first sample of the brick that is x, y and z bricks from `first`.
static inline gr_place gr_place_of_brick(const int32_t first[3], int32_t x, int32_t y, int32_t z, int32_t lod) {
    return gr_place_of_sample((first[0] + x) * GR_BRICK - GR_HALO, (first[1] + y) * GR_BRICK - GR_HALO,
                              (first[2] + z) * GR_BRICK - GR_HALO, lod);
}

// Rounds down.
static inline int32_t gr_divide(int32_t value, int32_t divisor) {
    return value / divisor - (value % divisor < 0);
}

// Samples one brick of a window, and notes what the search for islands needs. False if no item comes near it: it is
// then all rock, and the batch is left unset.
bool gr_sample_window_brick(const gr_window *window, gr_isa isa, int32_t x, int32_t y, int32_t z, gr_batch *batch,
                            gr_brick *brick);

typedef struct gr_open_brick {
    uint8_t at[3];
    bool is_shared; // with other windows, through the chunk's cache of bricks
    uint32_t slot;  // where that may have it
} gr_open_brick;

// The bricks of a window that may have air near them, with Y running fastest and then X.
typedef struct gr_open_bricks {
    const gr_window *window;
    uint32_t count;
    gr_open_brick items[GR_WINDOW_BRICKS];
} gr_open_bricks;

// The window is the chunk's own, or its coarse one. It lists only among the first `size` bricks on each axis.
void gr_list_open_bricks(const gr_chunk_field *chunk, const gr_window *window, const int32_t size[3],
                         gr_open_bricks *list);
// Samples the brick with this number in the list, through the cache, and maybe some that follow it in the same column.
// Returns how many it did. It may leave the places unset.
uint32_t gr_sample_open_bricks(const gr_chunk_field *chunk, gr_open_bricks *list, uint32_t number,
                               gr_batch batches[GR_STACK]);
// Tells the cache which samples of the listed bricks a search has found to be in no island.
void gr_share_kept_samples(const gr_chunk_field *chunk, const gr_open_bricks *list, const gr_brick *bricks);

// A small window that holds a brick, which is counted from the chunk's first and may lie outside it; and where the
// brick is in that window. The window lasts until the next call.
grotto_status gr_find_small_window(gr_chunk_field *chunk, const int32_t at[3], const gr_window **window,
                                   int32_t within[3]);

grotto_status gr_prepare_shapes(gr_field *field, const gr_job *job);
grotto_status gr_measure_openings(gr_field *field, const gr_job *job);
grotto_status gr_make_coarse_map(gr_field *field, const gr_job *job);
grotto_status gr_make_island_map(gr_field *field, const gr_job *job);
// A bit for each sample of this level's brick that is in an island, and so changes side.
uint64_t gr_island_map_flips(const gr_island_map *island_map, const int32_t brick[3], int32_t lod);

// The box outside which a solid with this body changes no sample of the level.
gr_box gr_reach_round(const gr_field *field, gr_box body, int32_t lod);
// With its `box` and `body`.
gr_window_solid gr_solid_at_level(const gr_field *field, const grotto_edit *edit, int32_t lod);
// Lists, as paints, the features of passages that are of a material of their own.
grotto_status gr_gather_coats(gr_chunk_field *chunk);
// Lists those, the spec's shapes and then the edits that reach the chunk, in the order in which they apply.
grotto_status gr_gather_solids(gr_chunk_field *chunk, grotto_edits edits);
// The last part of that alone, from the edit at `first` on.
grotto_status gr_gather_edits(gr_chunk_field *chunk, grotto_edits edits, size_t first);
// The samples in a box, of those that the chunk has and `margin` more on every side.
gr_sample_span gr_span_in(const gr_chunk_field *chunk, gr_box box, int margin);
// Sets a bit, in rows by Z and Y, for each of the chunk's bricks that has a sample in the box.
void gr_mark_bricks(const gr_chunk_field *chunk, gr_box box, uint32_t rows[GR_WINDOW][GR_WINDOW]);
// Gives the chunk its `natural` samples, unless it has them.
grotto_status gr_chunk_field_sample_natural(gr_chunk_field *chunk);
grotto_status gr_carve_solids(const gr_chunk_field *chunk);

// The natural cave without wall detail, GR_COARSE_LEVELS levels coarser than a level 0 chunk and reaching one of those
// cells past it, which is farther than the halo does. Its values are in its own cells. It is sampled on the first call.
grotto_status gr_chunk_field_sample_coarse(gr_chunk_field *chunk, gr_window_lattice *coarse);
