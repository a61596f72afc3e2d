#include "base/hash.h"
#include "fixture.h"

#include <libdeflate.h>

TestSuite(chunk, .fini = free_cave);

static const grotto_edits no_edits = {0};

Test(chunk, one_with_no_wall_is_rock_or_air_and_so_is_all_beyond_the_bounds) {
    plan_cave(SHAPES("", BALL(8, 8, 8, 20)));
    cr_expect_eq(content_of((grotto_chunk_key){0, 0, 0, 0}, no_edits), GROTTO_ALL_AIR);
    cr_expect_eq(content_of((grotto_chunk_key){0, 1, 0, 0}, no_edits), GROTTO_GEOMETRY);
    cr_expect_eq(content_of((grotto_chunk_key){0, 2, 0, 0}, no_edits), GROTTO_ALL_ROCK);
    grotto_edit outside = {GROTTO_DIG, GROTTO_SPHERE, .center = {8000, 0, 0}, .radius = 5};
    cr_expect_eq(content_of((grotto_chunk_key){0, 500, 0, 0}, (grotto_edits){&outside, 1}), GROTTO_ALL_ROCK);
    const grotto_chunk_key corner = {GROTTO_MAX_LOD, GROTTO_MAX_CHUNK_INDEX, -GROTTO_MAX_CHUNK_INDEX, 0};
    cr_expect_eq(content_of(corner, no_edits), GROTTO_ALL_ROCK);
}

static float sample_at(grotto_chunk_key key, size_t x, size_t y, size_t z) {
    grotto_chunk chunk = build_chunk(key, (grotto_output){.format = GROTTO_NRRD}, no_edits);
    const uint8_t *samples = (const uint8_t *)memmem(chunk.bytes.data, chunk.bytes.size, "\n\n", 2) + 2;
    cr_assert_eq(chunk.bytes.data + chunk.bytes.size - samples, 4L * 33 * 33 * 33);
    float value = 0;
    memcpy(&value, samples + sizeof value * ((z * 33 + y) * 33 + x), sizeof value);
    grotto_bytes_free(&chunk.bytes);
    return value;
}

Test(chunk, samples_run_x_first_and_exist_for_empty_chunks_too) {
    plan_cave(SHAPES("", BALL(16, 2, 6, 1.25) "," BALL(72, 8, 8, 20)));
    cr_expect_gt(sample_at((grotto_chunk_key){0}, 32, 4, 12), 1);
    cr_expect_lt(sample_at((grotto_chunk_key){0}, 12, 4, 32), 0);
    cr_expect_float_eq(sample_at((grotto_chunk_key){0}, 30, 4, 12), 0.5, 0.01);
    cr_expect_gt(sample_at((grotto_chunk_key){0, 4, 0, 0}, 0, 32, 0), 0);
    cr_expect_lt(sample_at((grotto_chunk_key){0, 4, 999, 0}, 32, 32, 32), 0);
}

Test(chunk, an_edit_changes_only_the_chunks_that_it_touches) {
    plan_cave("{\"seed\": 9, \"pois\": 3}");
    const grotto_poi poi = grotto_cave_poi(cave, 0);
    size_t changed = 0;
    for (uint64_t seed = 0; seed < 8; seed++) {
        grotto_edit edit = {seed % 2 ? GROTTO_FILL : GROTTO_DIG, GROTTO_SPHERE, .radius = 1 + (double)seed / 2};
        for (uint64_t axis = 0; axis < 3; axis++)
            edit.center[axis] = poi.spawn[axis] + gr_random_between(seed, axis, -3, 3);
        grotto_selection around = sphere_at(edit.center, edit.radius + 6);
        around.lod = seed % 4 == 3;
        grotto_chunk_key first, last;
        cr_assert(grotto_edit_chunk_range(cave, &edit, around.lod, &first, &last));
        grotto_chunk_list list = list_chunks(around, (grotto_edits){&edit, 1});
        for (const grotto_chunk_key *key = list.keys; key < list.keys + list.count; key++) {
            if (same_bytes(build_chunk(*key, shell_glb, no_edits).bytes,
                           build_chunk(*key, shell_glb, (grotto_edits){&edit, 1}).bytes))
                continue;
            changed++;
            cr_assert(grotto_edit_touches(cave, &edit, *key));
            cr_assert(first.x <= key->x && key->x <= last.x && first.y <= key->y && key->y <= last.y);
        }
        cr_assert_not(grotto_edit_touches(cave, &edit, (grotto_chunk_key){last.lod, last.x, last.y, last.z + 1}));
        cr_assert_leq(last.x - first.x, 2);
        grotto_chunk_list_free(&list);
    }
    cr_assert_geq(changed, 8);
}

static bool always(void *context) {
    (void)context;
    return true;
}

static grotto_status try_build(grotto_chunk_def def) {
    grotto_chunk chunk;
    const grotto_status status = grotto_chunk_build(cave, &def, worker, &chunk, &error);
    cr_assert_null(chunk.bytes.data);
    return status;
}

Test(chunk, a_bad_request_is_told_what_is_wrong) {
    plan_cave(SHAPES("", BALL(0, 0, 0, 3)));
    assert_refused(try_build((grotto_chunk_def){.key = {.lod = -1}, .output = shell_glb}), GROTTO_INVALID, "level");
    assert_refused(try_build((grotto_chunk_def){.key = {.z = INT32_MIN}, .output = shell_glb}), GROTTO_INVALID, "Z");
    assert_refused(try_build((grotto_chunk_def){.output = {GROTTO_OBJ, 1, true, 0}}), GROTTO_INVALID, "not OBJ");
    assert_refused(try_build((grotto_chunk_def){.output = {GROTTO_GLB, 0, false, 0}}), GROTTO_INVALID, "layers");
    assert_refused(try_build((grotto_chunk_def){.output = {GROTTO_GLB, 1 << 20, false, 0}}), GROTTO_INVALID, "layers");
    assert_refused(try_build((grotto_chunk_def){.output = {(grotto_format)99, 1, false, 0}}), GROTTO_INVALID, "format");
    const grotto_cancel cancel = {always, NULL};
    assert_refused(try_build((grotto_chunk_def){.output = shell_glb, .cancel = &cancel}), GROTTO_CANCELLED, "cancel");
}

Test(chunk, gzip_restores_the_file_and_every_stage_that_ran_is_charged_once) {
    plan_cave(SHAPES("", BALL(8, 8, 8, 6)));
    grotto_bytes plain = build_chunk((grotto_chunk_key){0}, shell_glb, no_edits).bytes, zipped;
    cr_assert_eq(grotto_gzip(worker, plain, &zipped, &error), GROTTO_OK);
    cr_assert_lt(zipped.size, plain.size);
    grotto_bytes restored = {malloc(plain.size), plain.size};
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    cr_assert(!libdeflate_gzip_decompress(inflater, zipped.data, zipped.size, restored.data, restored.size, NULL));
    libdeflate_free_decompressor(inflater);
    cr_assert(same_bytes(plain, restored));
    grotto_bytes_free(&zipped);

    const grotto_profile spent = grotto_worker_take_profile(worker), again = grotto_worker_take_profile(worker);
    for (grotto_stage stage = 0; stage < GROTTO_STAGE_COUNT; stage++)
        cr_expect((spent.nanoseconds[stage] || stage == GROTTO_STAGE_DRESSING || stage == GROTTO_STAGE_NAV) &&
                      !again.nanoseconds[stage],
                  "%s", grotto_stage_name(stage));
    cr_expect(spent.peak_scratch_bytes > sizeof(float[33][33][33]) && !again.peak_scratch_bytes);
}
