// The field stage: a plan, edits and a chunk's address give signed distances to the wall, positive in air.
#pragma once

#include "base/arena.h"
#include "base/kernel.h"
#include "base/vec.h"
#include "field/volume.h"
#include "geology/rock.h"
#include "plan/plan.h"

// A cave's field. It never changes, and any thread may sample it.
typedef struct gr_field gr_field;

// The plan and the rock must outlive the field.
grotto_status gr_field_create(const gr_plan *plan, const gr_rock *rock, const gr_job *job, gr_field **field);
void gr_field_free(gr_field *field);
size_t gr_field_memory_bytes(const gr_field *field);

// Calls `visit` with boxes that together hold all the wall of this level inside `within`, edits aside. They may
// overlap, and need not lie inside it. Plans nothing. Stops and returns false when `visit` does.
bool gr_field_visit_walls(const gr_field *field, int32_t lod, gr_box within, bool (*visit)(void *context, gr_box box),
                          void *context);

// As gr_plan_visit_regions, for what the field adds to the plan at this level: ledges for spawns, and ways out of
// traps.
grotto_status gr_field_visit_additions(const gr_field *field, int32_t lod, gr_box box, const gr_job *job,
                                       grotto_status (*visit)(void *context, const gr_region *region), void *context);

// That of a biome, by its number.
const gr_rock *gr_field_rock(const gr_field *field, uint32_t biome);
// Whether the cave has volumes that are kept free of traps.
bool gr_field_has_ways(const gr_field *field);
// Whether sampling it may first have to plan a region.
bool gr_field_has_regions(const gr_field *field);

typedef struct gr_spawn {
    gr_vec3 position;
    bool exists;
    bool moved; // off its pad, by shapes
} gr_spawn;

// That of the resolved spec's POI.
gr_spawn gr_field_spawn(const gr_field *field, uint32_t poi);
// The ledges alone: small chambers, each with the name of the room whose spawn it holds.
const gr_region *gr_field_ledges(const gr_field *field);

// An upright rectangle through which a game's own geometry joins the shell.
typedef struct gr_opening {
    gr_vec3 sill, outwards; // the middle of its lower side, and a level unit vector
    double width, height;
} gr_opening;

// NULL unless the resolved spec's POI is open.
const gr_opening *gr_field_opening(const gr_field *field, uint32_t poi);

// The box outside which an edit changes no sample of this level, and no crossing that a probe finds. It may be empty.
gr_box gr_edit_reach(const gr_field *field, const grotto_edit *edit, int32_t lod);
// Whether the edit may change a sample or crossing inside the box.
bool gr_edit_reaches(const gr_field *field, const grotto_edit *edit, int32_t lod, gr_box box);

// The field in and around one chunk. It lives in the job's scratch arena, and must be closed before that is rewound.
typedef struct gr_chunk_field gr_chunk_field;

grotto_status gr_chunk_field_open(const gr_field *field, grotto_chunk_key key, grotto_edits edits, const gr_job *job,
                                  gr_chunk_field **chunk);
// A patch is sampled and meshed like a level 0 chunk, but starts at any brick, and has only `bricks` of them along each
// axis, at most GR_WINDOW. Past those its samples mean nothing. It cannot be painted.
grotto_status gr_patch_field_open(const gr_field *field, const int32_t first[3], const int32_t bricks[3],
                                  grotto_edits edits, const gr_job *job, gr_chunk_field **patch);
// The same place under other edits. It shares the natural samples that `chunk` has made, so close it first.
grotto_status gr_chunk_field_branch(const gr_chunk_field *chunk, grotto_edits edits, gr_chunk_field **branch);
// The ground over a chunk that has been sampled. NULL if there is none near it.
const gr_land *gr_chunk_field_ground(const gr_chunk_field *chunk);
void gr_chunk_field_close(gr_chunk_field *chunk);

// GROTTO_GEOMETRY if the volume, halo included, has both rock and air. Otherwise `volume` is left unset.
grotto_status gr_chunk_field_sample(gr_chunk_field *chunk, grotto_content *content, gr_volume *volume);
// The same with the spec's shapes and no edits. Only after gr_chunk_field_sample has found a wall.
grotto_status gr_chunk_field_sample_unedited(const gr_chunk_field *chunk, grotto_content *content, gr_volume *volume);
// In place of gr_chunk_field_sample: the 4 x 4 x 4 samples of one brick of the volume, with any islands left in.
grotto_status gr_chunk_field_sample_brick(gr_chunk_field *chunk, const int32_t at[3], float *values);
// Before any brick is sampled: does without the ways and the silt, if they are planned a tile at a time. That suits a
// rough measure, for which the search would be most of the cost.
void gr_chunk_field_leave_out_tiles(gr_chunk_field *chunk);
// Finds exact crossings for Dual Contouring. Only after gr_chunk_field_sample.
gr_probe gr_chunk_field_probe(gr_chunk_field *chunk);
