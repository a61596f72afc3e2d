// Volumes leave bodies of any size and shape. Following them from each chunk would cost the square
// of the cave, so they are all judged once, on the very samples that the chunks will have.
#include "base/error.h"
#include "field/parts.h"

static const double most_samples = 1.5e8;

static size_t brick_index(const gr_census *census, int32_t x, int32_t y, int32_t z) {
    return ((size_t)z * (size_t)census->size[1] + (size_t)y) * (size_t)census->size[0] + (size_t)x;
}

static grotto_status outside_is_rock(void *context, const int32_t at[3], gr_brick *brick) {
    (void)context, (void)at;
    brick->kept = UINT64_MAX;
    return GROTTO_OK;
}

static grotto_status sample_window(const gr_field *field, const int32_t corner[3], const gr_job *job,
                                   gr_brick *bricks) {
    const gr_census *census = &field->census;
    const int32_t first[3] = {census->first[0] + corner[0], census->first[1] + corner[1], census->first[2] + corner[2]};
    gr_held_regions held = {.plan = field->plan}; // a bounded cave has nothing to release
    gr_window scene;
    GR_TRY(gr_check_cancel(job->cancel, job->error));
    GR_TRY(gr_scene_gather(&field->levels[0], first, &held, job, &scene));
    if (!gr_scene_pick(&scene, false, job->scratch))
        return gr_no_memory(job->error);
    gr_batch batch;
    for (int32_t z = 0; z < GR_WINDOW && corner[2] + z < census->size[2]; z++)
        for (int32_t y = 0; y < GR_WINDOW && corner[1] + y < census->size[1]; y++)
            for (int32_t x = 0; x < GR_WINDOW && corner[0] + x < census->size[0]; x++)
                gr_sample_window_brick(&scene, job->isa, x, y, z, &batch,
                                       &bricks[brick_index(census, corner[0] + x, corner[1] + y, corner[2] + z)]);
    return GROTTO_OK;
}

static grotto_status judge(gr_field *field, size_t count, const gr_job *job) {
    gr_census *census = &field->census;
    gr_brick *bricks = GR_ALLOC(job->scratch, gr_brick, count);
    census->flips = GR_ALLOC(&field->arena, uint64_t, count);
    if (!bricks || !census->flips)
        return gr_no_memory(job->error);
    const gr_arena_mark mark = gr_arena_save(job->scratch);
    for (int32_t z = 0; z < census->size[2]; z += GR_WINDOW) {
        for (int32_t y = 0; y < census->size[1]; y += GR_WINDOW) {
            for (int32_t x = 0; x < census->size[0]; x += GR_WINDOW) {
                GR_TRY(sample_window(field, (int32_t[]){x, y, z}, job, bricks));
                gr_arena_rewind(job->scratch, mark);
            }
        }
    }
    const gr_crumbs_def def = {
        .bricks = bricks,
        .size = {census->size[0], census->size[1], census->size[2]},
        .fill_pockets = field->spec->pockets != GR_POCKETS_KEEP,
        .remove_floaters = field->spec->floaters == GR_FLOATERS_REMOVE,
        .keep_largest_air = field->spec->poi_count == 0,
        .most_bricks = UINT32_MAX,
        .sample = outside_is_rock,
    };
    GR_TRY(gr_find_crumbs(&def, job));
    for (size_t at = 0; at < count; at++)
        census->flips[at] = gr_brick_flips(&bricks[at]);
    return GROTTO_OK;
}

grotto_status gr_take_census(gr_field *field, const gr_job *job) {
    const gr_spec *spec = field->spec;
    gr_census *census = &field->census;
    double count = 1;
    for (int axis = 0; axis < 3; axis++) {
        const double first = floor((gr_axis(spec->bounds.min, axis) / spec->voxel_size + GR_HALO - 1) / GR_BRICK);
        const double last = floor((gr_axis(spec->bounds.max, axis) / spec->voxel_size + GR_HALO + 1) / GR_BRICK);
        census->first[axis] = (int32_t)first;
        census->size[axis] = (int32_t)(last - first + 1);
        count *= census->size[axis];
    }
    if (count * GR_BATCH > most_samples)
        return gr_fail_at(job->error, GROTTO_OVER_LIMIT, "/bounds",
                          "Removing pockets and floaters from noise, a grammar or automata that run everywhere has a "
                          "limit of %.0f samples. "
                          "Use smaller bounds or larger voxels, keep both, or make the cave endless.",
                          most_samples);
    gr_arena scratch = {0}; // far more than a worker should keep
    gr_job own = *job;
    own.scratch = &scratch;
    const grotto_status status = judge(field, (size_t)count, &own);
    gr_arena_free(&scratch);
    return status;
}

static uint64_t flips_of(const gr_census *census, const int32_t brick[3]) {
    int32_t at[3];
    for (int axis = 0; axis < 3; axis++) {
        at[axis] = brick[axis] - census->first[axis];
        if (at[axis] < 0 || at[axis] >= census->size[axis])
            return 0;
    }
    return census->flips[brick_index(census, at[0], at[1], at[2])];
}

uint64_t gr_census_flips(const gr_census *census, const int32_t brick[3], int32_t lod) {
    if (lod == 0)
        return flips_of(census, brick);
    uint64_t flips = 0;
    for (int sample = 0; sample < GR_BATCH; sample++) {
        int32_t fine[3], bit = 0;
        for (int axis = 0; axis < 3; axis++) {
            const int32_t index =
                (brick[axis] * GR_BRICK - GR_HALO + gr_place_in_brick(sample, axis)) * (1 << lod) + GR_HALO;
            fine[axis] = gr_divide(index, GR_BRICK);
            bit |= (index - fine[axis] * GR_BRICK) << gr_brick_shift(axis);
        }
        flips |= (flips_of(census, fine) >> bit & 1) << sample;
    }
    return flips;
}
