#include "field/materials.h"

#include "base/error.h"
#include "field/internal.h"
#include "field/kernels/materials.h"

struct gr_chunk_materials {
    const gr_level *level;
};

grotto_status gr_chunk_materials_make(gr_chunk_field *chunk, gr_arena *arena, const gr_chunk_materials **made) {
    *made = gr_arena_copy(arena, &(gr_chunk_materials){chunk->level}, 1, sizeof **made);
    return *made ? GROTTO_OK : gr_no_memory(chunk->job->error);
}

void gr_materials_at_points(const gr_chunk_materials *materials, gr_isa isa, gr_rock_points points, uint8_t *numbers,
                            bool *undiggable) {
    const gr_rock *rock = materials->level->rock;
    const double step = materials->level->clearances->voxel / GR_SUBCELLS;
    for (size_t first = 0; first < points.count; first += GR_BATCH) {
        const int count = points.count - first < GR_BATCH ? (int)(points.count - first) : GR_BATCH;
        gr_batch batch;
        gr_bedrock bedrock;
        for (int at = 0; at < count; at++)
            gr_batch_set(&batch, at, gr_place_near(points.positions[first + (size_t)at], step));
        gr_batch_pad(&batch, count);
        GR_PICK(isa, gr_find_bedrock)(rock, &batch, &bedrock);
        memcpy(numbers + first, bedrock.materials, (size_t)count);
    }
    for (size_t at = 0; undiggable && at < points.count; at++)
        undiggable[at] = rock->materials.undiggable[numbers[at]];
}
