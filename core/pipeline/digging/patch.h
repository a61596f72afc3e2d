// The field in one tile at one moment: the same samples and materials as a chunk has there.
#pragma once

#include "field/materials.h"
#include "pipeline/digging/tiling.h"

// It lives in the job's scratch arena. Sample 0 is at the tile's corner, and it has GR_HALO more on every side.
typedef struct gr_tile_field {
    const gr_draft *draft;
    gr_chunk_field *field;
    gr_volume volume;                    // NULL samples if there is no wall
    float fill;                          // every sample's value in that case
    const gr_chunk_materials *materials; // NULL until they are needed
} gr_tile_field;

// `sibling` is NULL, or the same tile at another moment, whose natural samples it shares and which must outlive it.
// Close it whatever the status.
grotto_status gr_tile_field_open(const gr_draft *draft, gr_tiling tiling, grotto_chunk_key tile, gr_moment moment,
                                 const gr_tile_field *sibling, gr_tile_field *opened);
void gr_tile_field_close(gr_tile_field *tile);

static inline float gr_tile_sample(const gr_tile_field *tile, size_t index) {
    return tile->volume.samples ? tile->volume.samples[index] : tile->fill;
}

// Sets `materials`, unless it is set.
grotto_status gr_tile_find_materials(gr_tile_field *tile);
// As gr_materials_at_points, for points inside the rock.
grotto_status gr_tile_materials(gr_tile_field *tile, const gr_vec3 *positions, size_t count, uint8_t *numbers,
                                bool *undiggable);

// Grows a box, in cells, to hold the wall between a sample of rock and its neighbour `way` (1 or -1) along an axis.
static inline gr_box gr_box_with_wall(gr_box box, const int32_t at[3], int axis, int way, float rock, float air) {
    double wall[3] = {at[0], at[1], at[2]};
    wall[axis] += way * (double)(rock / (rock - air));
    return gr_box_union(box, gr_box_around(gr_vec3_of(wall), 0));
}
