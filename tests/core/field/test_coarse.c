#include "support/sampling.h"

enum {
    SIDE = 3 * GR_BRICK
};

static const int8_t *coarse_samples(const sampled *made, grotto_chunk_key key, const gr_job *job) {
    gr_chunk_field *chunk = NULL;
    gr_window_lattice coarse;
    cr_assert_eq(gr_chunk_field_open(made->field, key, (grotto_edits){0}, job, &chunk), GROTTO_OK);
    cr_assert_eq(gr_chunk_field_sample_coarse(chunk, &coarse), GROTTO_OK);
    gr_chunk_field_close(chunk);
    return coarse.samples;
}

// A chunk at the bounds may be outside the map, and must agree with its neighbour inside.
Test(coarse, the_map_has_what_a_chunk_would_sample) {
    const char *const specs[] = {
        "{'seed': 3, 'pois': 4, 'bounds': {'min': [-70, -40, -48], 'max': [64, 3, 50]}}",
        "{'seed': 3, 'pois': 3, 'terrain': {}, 'bounds': {'min': [-48, -48, -48], 'max': [48, 32, 48]}}",
    };
    for (size_t at = 0; at < sizeof specs / sizeof *specs; at++) {
        sampled made = with_field(must_plan("%s", specs[at]));
        const gr_job job = job_of(&made.cave);
        const gr_coarse_map map = made.field->coarse_map;
        cr_assert_gt(map.count, 50);
        for (int32_t number = 0; number < 11 * 6 * 9; number++) {
            const grotto_chunk_key key = {0, number % 11 - 6, number / 11 % 6 - 4, number / 66 - 4};
            const gr_arena_mark mark = gr_arena_save(job.scratch);
            const int8_t *mapped = coarse_samples(&made, key, &job);
            made.field->coarse_map = (gr_coarse_map){0};
            cr_assert_arr_eq(mapped, coarse_samples(&made, key, &job), (size_t)SIDE * SIDE * SIDE);
            made.field->coarse_map = map;
            gr_arena_rewind(job.scratch, mark);
        }
        sampled_free(&made);
    }
}
