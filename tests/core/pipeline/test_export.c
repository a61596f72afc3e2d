// What exported files hold is judged in tests/e2e/formats.test.js, by readers that are not ours.
#include "fixture.h"

TestSuite(export, .fini = free_cave);

static grotto_bytes export_whole(grotto_output output, FILE *scratch) {
    grotto_bytes bytes;
    cr_assert_eq(export_cave(cave, (export_request){whole_cave, output, .scratch = scratch}, worker, &bytes, &error),
                 GROTTO_OK, "%s", error.detail);
    return bytes;
}

Test(export, a_scratch_file_and_memory_give_the_same_bytes) {
    plan_cave(SHAPES("", BALL(0, 0, 0, 12)));
    const grotto_output outputs[] = {
        shell_glb, {GROTTO_GLTF, 1, false, GROTTO_EXTRA_WEIGHTS}, {GROTTO_GLB, 1, true, 0}, {GROTTO_OBJ, 1, false, 0}};
    for (size_t i = 0; i < sizeof outputs / sizeof *outputs; i++) {
        FILE *scratch = tmpfile();
        const grotto_bytes spooled = export_whole(outputs[i], scratch);
        cr_assert_gt(spooled.size, 50000);
        cr_assert(same_bytes(spooled, export_whole(outputs[i], NULL)));
        fclose(scratch);
    }
}

Test(export, with_no_geometry_there_is_no_file) {
    plan_cave(SHAPES("", BALL(0, 0, 0, 3)));
    for (grotto_format format = GROTTO_GLB; format <= GROTTO_OBJ; format++)
        cr_assert_eq(export_whole((grotto_output){format, GROTTO_LAYER_WATER, false, 0}, NULL).size, 0);
}

static bool has_text(grotto_bytes bytes, const char *text) {
    return memmem(bytes.data, bytes.size, text, strlen(text));
}

// One ball is cut by x = 0, where the level stays the same, and one by x = 32, where it changes.
Test(export, of_several_levels_has_seams_only_against_coarser_chunks) {
    plan_cave(SHAPES("", BALL(0, 8, 8, 5) "," BALL(32, 8, 8, 5)));
    export_request request = {sphere_at((double[3]){-1, 8, 8}, 99),
                              .output = {GROTTO_OBJ, GROTTO_LAYER_SEAMS, false, 0}};
    for (int mixed = 0; mixed < 2; mixed++) {
        request.selection.lod_distance = 4 * mixed;
        grotto_bytes bytes;
        cr_assert_eq(export_cave(cave, request, worker, &bytes, &error), GROTTO_OK);
        cr_assert(has_text(bytes, "o seam_pos_x_0_1_0_0\n"));
        cr_assert_eq(has_text(bytes, "o seam_neg_x_0_0_0_0\n"), !mixed);
        grotto_bytes_free(&bytes);
    }
}

static double first_number_of(grotto_bytes glb, const char *key) {
    return strtod((const char *)memmem(glb.data, glb.size, key, strlen(key)) + strlen(key), NULL);
}

Test(export, of_several_levels_puts_each_in_its_place) {
    plan_cave(SHAPES("", BALL(-5000, 0, 0, 5) "," BALL(-4850, 0, 0, 20)));
    export_request request = {sphere_at((double[3]){-5000, 0, 0}, 999), .output = shell_glb};
    request.selection.lod_distance = 10;
    grotto_bytes glb;
    cr_assert_eq(export_cave(cave, request, worker, &glb, &error), GROTTO_OK);
    const double origin = first_number_of(glb, "\"translation\":[");
    cr_expect_float_eq(origin, -4915, 99);
    cr_expect_float_eq(origin + first_number_of(glb, "\"min\":["), -5005, 0.1);
    cr_expect_float_eq(origin + first_number_of(glb, "\"max\":["), -4830, 0.5);
    grotto_bytes_free(&glb);
}

static grotto_status try_begin(grotto_output output, grotto_chunk_key first, grotto_chunk_key second) {
    grotto_export *file = NULL;
    const grotto_export_def def = {output, {(grotto_chunk_key[]){first, second}, 2}, NULL};
    const grotto_status status = grotto_export_begin(cave, &def, &file, &error);
    cr_assert_eq(!file, status != GROTTO_OK);
    grotto_export_free(file);
    return status;
}

Test(export, one_mesh_too_wide_for_floats_is_refused_before_any_work) {
    plan_cave("{\"endless\": true}");
    const grotto_chunk_key far = {0, 1000000, 0, 0}, near = {0, 1004000, 0, 0}, further = {0, 1004100, 0, 0};
    cr_assert_eq(try_begin(shell_glb, far, near), GROTTO_OK);
    assert_refused(try_begin(shell_glb, far, further), GROTTO_OVER_LIMIT, "limit of 65472 m");
    cr_assert_eq(try_begin((grotto_output){GROTTO_GLB, 1, true, 0}, far, further), GROTTO_OK);
    cr_assert_eq(try_begin((grotto_output){GROTTO_OBJ, 1, false, 0}, far, further), GROTTO_OK);
    plan_cave("{\"endless\": true, \"voxel_size\": 0.3}");
    assert_refused(try_begin(shell_glb, far, near), GROTTO_OVER_LIMIT, "floats");
}

Test(export, a_bad_definition_is_told_what_is_wrong) {
    plan_cave(SHAPES("", BALL(0, 0, 0, 3)));
    const grotto_chunk_key origin = {0}, next = {0, 1, 0, 0};
    assert_refused(try_begin((grotto_output){.format = GROTTO_NRRD}, origin, next), GROTTO_INVALID, "one chunk");
    assert_refused(try_begin(shell_glb, next, next), GROTTO_INVALID, "0/1/0/0 is listed twice");
    assert_refused(try_begin(shell_glb, origin, (grotto_chunk_key){.lod = 7}), GROTTO_INVALID, "level");
}

static grotto_status try_add(grotto_export *file, grotto_chunk_key key, grotto_output output) {
    grotto_piece *piece = NULL;
    cr_assert_eq(grotto_piece_build(cave, &(grotto_chunk_def){.key = key, .output = output}, worker, &piece, &error),
                 GROTTO_OK);
    const grotto_status status = grotto_export_add(file, piece, &error);
    grotto_piece_free(piece);
    return status;
}

Test(export, a_call_out_of_turn_is_refused_and_harms_nothing) {
    plan_cave(SHAPES("", BALL(0, 0, 0, 3)));
    grotto_chunk_list list = list_chunks(whole_cave, (grotto_edits){0});
    grotto_export *file = NULL;
    cr_assert_eq(grotto_export_begin(cave, &(grotto_export_def){shell_glb, list, NULL}, &file, &error), GROTTO_OK);
    uint64_t size = 0;
    size_t count = 0;
    assert_refused(try_add(file, list.keys[1], shell_glb), GROTTO_INVALID, "not the next");
    assert_refused(try_add(file, list.keys[0], (grotto_output){GROTTO_GLB, 1, true, 0}), GROTTO_INVALID,
                   "another output");
    assert_refused(grotto_export_finish(file, &size, &error), GROTTO_INVALID, "0 of its 8");
    assert_refused(grotto_export_read(file, &size, sizeof size, &count, &error), GROTTO_INVALID, "not finished");
    for (size_t i = 0; i < list.count; i++)
        cr_assert_eq(try_add(file, list.keys[i], shell_glb), GROTTO_OK);
    assert_refused(try_add(file, list.keys[0], shell_glb), GROTTO_INVALID, "not the next");
    grotto_bytes bytes;
    cr_assert_eq(drain_export(file, &bytes, &error), GROTTO_OK);
    cr_assert(grotto_export_scratch_bytes(file) > bytes.size / 2 && grotto_export_scratch_bytes(file) < bytes.size);
    cr_assert(same_bytes(bytes, export_whole(shell_glb, NULL)));
    grotto_export_free(file);
    grotto_chunk_list_free(&list);
}

Test(export, reading_early_gives_the_same_bytes_with_less_scratch) {
    plan_cave(SHAPES("", BALL(0, 0, 0, 12)));
    grotto_chunk_list list;
    cr_assert_eq(grotto_cave_list_chunks(cave, &whole_cave, (grotto_edits){0}, 99, &list, &error), GROTTO_OK);
    for (grotto_format format = GROTTO_GLB; format <= GROTTO_OBJ; format++) {
        const grotto_output output = {.format = format, .layers = GROTTO_LAYER_SHELL};
        grotto_export *file = NULL;
        cr_assert_eq(grotto_export_begin(cave, &(grotto_export_def){output, list, NULL}, &file, &error), GROTTO_OK);
        grotto_export_read_early(file);
        gr_buffer all = {0};
        uint64_t size = 0;
        for (size_t turn = 0; turn <= list.count; turn++) {
            cr_assert(!(turn < list.count ? try_add(file, list.keys[turn], output)
                                          : grotto_export_finish(file, &size, &error)));
            uint8_t block[1001];
            for (size_t count = turn != 3; count; gr_buffer_append(&all, block, count)) // once, it forgets
                cr_assert_eq(grotto_export_read(file, block, sizeof block, &count, &error), GROTTO_OK);
        }
        cr_assert_eq(size, all.size);
        cr_assert(format != GROTTO_OBJ || grotto_export_scratch_bytes(file) < size * 2 / 3);
        cr_assert(same_bytes((grotto_bytes){all.data, all.size}, export_whole(output, NULL)));
        grotto_export_free(file);
    }
    grotto_chunk_list_free(&list);
}

Test(export, what_is_held_spares_the_scratch_file_and_changes_no_byte) {
    plan_cave(SHAPES("", BALL(0, 0, 0, 24)));
    grotto_chunk_list list;
    cr_assert_eq(grotto_cave_list_chunks(cave, &whole_cave, (grotto_edits){0}, 999, &list, &error), GROTTO_OK);
    const grotto_bytes expected = export_whole(shell_glb, NULL);
    const grotto_export_def def = {shell_glb, list, tmpfile()};
    grotto_export *file = NULL;
    cr_assert_eq(grotto_export_begin(cave, &def, &file, &error), GROTTO_OK);
    grotto_export_hold(file, expected.size / 2);
    for (size_t turn = 0; turn < list.count; turn++)
        cr_assert_eq(try_add(file, list.keys[turn], shell_glb), GROTTO_OK);
    uint64_t size = 0;
    cr_assert_eq(grotto_export_finish(file, &size, &error), GROTTO_OK);
    const size_t written = (size_t)ftell(def.scratch);
    cr_assert(written > size * 2 / 5 && written < size * 3 / 5, "%zu", written);
    grotto_bytes read = {malloc(size), 0};
    cr_assert_eq(grotto_export_read(file, read.data, size, &read.size, &error), GROTTO_OK);
    cr_assert(same_bytes(read, expected));
    grotto_export_free(file);
    fclose(def.scratch);
    grotto_chunk_list_free(&list);
}

Test(export, one_that_met_a_full_disk_cannot_be_finished) {
    plan_cave(SHAPES("", BALL(8, 8, 8, 6)));
    grotto_chunk_key key = {0};
    const grotto_export_def def = {shell_glb, {&key, 1}, fopen("/dev/full", "w+")};
    grotto_export *file = NULL;
    uint64_t size = 0;
    cr_assert_eq(grotto_export_begin(cave, &def, &file, &error), GROTTO_OK);
    cr_assert_eq(try_add(file, key, shell_glb), GROTTO_OK); // so little is still held in memory
    assert_refused(grotto_export_finish(file, &size, &error), GROTTO_IO_FAILED, "No space left");
    assert_refused(grotto_export_finish(file, &size, &error), GROTTO_INVALID, "has failed");
    grotto_export_free(file);
    fclose(def.scratch);
}
