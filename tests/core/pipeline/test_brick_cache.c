// A worker reuses the bricks and the plots' seeds that chunks share. That must change no byte, whatever it made before.
#include "fixture.h"

TestSuite(brick_cache, .fini = free_cave);

static grotto_bytes build_with(grotto_worker *with, const grotto_cave *from, grotto_chunk_key key) {
    const grotto_output dressed = {.format = GROTTO_GLB, .layers = GROTTO_DEFAULT_LAYERS};
    grotto_chunk chunk;
    cr_assert_eq(grotto_chunk_build(from, &(grotto_chunk_def){key, .output = dressed}, with, &chunk, &error),
                 GROTTO_OK);
    return chunk.bytes;
}

// Two caves, three levels and level 0's coarse field all have bricks at the same coordinates round the origin.
Test(brick_cache, a_chunk_is_the_same_after_its_neighbours_other_levels_and_another_cave) {
    plan_cave("{\"seed\": 1, \"smoothness\": 0.5, \"pois\": [{\"position\": [0, 0, 0], \"form\": \"breakdown\"}]}");
    grotto_cave *other = NULL;
    cr_assert_eq(plan_json("{\"seed\": 2, \"pois\": [{\"position\": [0, 0, 0]}]}", worker, &other, &error), GROTTO_OK);
    int walls = 0;
    for (int32_t at = 0; at < 3 * 2 * 8; at++) {
        const grotto_cave *from = at / 8 % 2 ? other : cave;
        const grotto_chunk_key key = {2 - at / 16, -(at & 1), -(at >> 1 & 1), -(at >> 2 & 1)};
        grotto_worker *fresh = grotto_worker_create(GROTTO_SIMD_AUTO);
        const grotto_bytes alone = build_with(fresh, from, key);
        walls += alone.size > 0;
        cr_expect(same_bytes(alone, build_with(worker, from, key)), "chunk %d", at);
        grotto_worker_free(fresh);
    }
    cr_expect_geq(walls, 30);
    grotto_cave_free(other);
}

// Both have the same seed, and so plots with the same keys. They have more seeds than the worker keeps.
Test(brick_cache, props_are_the_same_after_a_whole_cave_and_one_that_is_dressed_otherwise) {
    plan_cave("{\"seed\": 1, \"generator\": 1, \"pois\": 5, \"dressing\": {\"scatter\": 3}}");
    grotto_cave *other = NULL;
    cr_assert_eq(plan_json("{\"seed\": 1, \"generator\": 1, \"pois\": 5}", worker, &other, &error), GROTTO_OK);
    grotto_chunk_list list;
    cr_assert_eq(grotto_cave_list_chunks(cave, &whole_cave, (grotto_edits){0}, 999, &list, &error), GROTTO_OK);
    for (size_t at = 0; at < 2 * list.count; at++) {
        const grotto_cave *from = at % 8 == 7 ? other : cave;
        const grotto_chunk_key key = list.keys[at % list.count];
        grotto_worker *fresh = grotto_worker_create(GROTTO_SIMD_AUTO);
        cr_expect(same_bytes(build_with(fresh, from, key), build_with(worker, from, key)), "chunk %zu", at);
        grotto_worker_free(fresh);
    }
    grotto_chunk_list_free(&list);
    grotto_cave_free(other);
}
