// Samples the field of a planned cave.
#pragma once

#include "field/internal.h"
#include "support/planning.h"

#include <stdlib.h>

typedef struct sampled {
    planned cave;
    gr_rock *rock;
    gr_field *field;
} sampled;

typedef struct chunk_samples {
    float values[GR_SIDE * GR_SIDE * GR_SIDE];
} chunk_samples;

static inline sampled with_field(planned cave) {
    sampled made = {cave, malloc(sizeof *made.rock), NULL};
    cr_assert(made.rock);
    gr_rock_make(gr_plan_resolved(cave.plan), made.rock);
    const gr_job job = job_of(&made.cave);
    cr_assert_eq(gr_field_create(cave.plan, made.rock, &job, &made.field), GROTTO_OK, "%s", made.cave.error.detail);
    return made;
}

static inline void sampled_free(sampled *made) {
    gr_field_free(made->field);
    free(made->rock);
    planned_free(&made->cave);
}

// False, with no samples, if the chunk is all rock or all air.
static inline bool sample_chunk(sampled *made, grotto_chunk_key key, grotto_edits edits, chunk_samples *samples) {
    const gr_job job = job_of(&made->cave);
    const gr_arena_mark mark = gr_arena_save(job.scratch);
    gr_chunk_field *chunk = NULL;
    grotto_content content = GROTTO_ALL_ROCK;
    gr_volume volume;
    cr_assert_eq(gr_chunk_field_open(made->field, key, edits, &job, &chunk), GROTTO_OK);
    cr_assert_eq(gr_chunk_field_sample(chunk, &content, &volume), GROTTO_OK);
    if (content == GROTTO_GEOMETRY)
        memcpy(samples->values, volume.samples, sizeof samples->values);
    gr_chunk_field_close(chunk);
    gr_arena_rewind(job.scratch, mark);
    return content == GROTTO_GEOMETRY;
}

static inline grotto_chunk_key chunk_at(const sampled *made, gr_vec3 point, int32_t lod) {
    const double size = GR_CELLS * made->field->levels[lod].cell;
    return (grotto_chunk_key){lod, (int32_t)floor(point.x / size), (int32_t)floor(point.y / size),
                              (int32_t)floor(point.z / size)};
}
