// The history in memory, against a test of every edit.
#include "asking.h"

TestSuite(log, .fini = stop_asking);

static uint64_t version_of(const grotto_log *log, grotto_chunk_key key) {
    const grotto_history *history = grotto_log_history(log);
    return history->version_of(history->context, key, GROTTO_LAYER_SHELL);
}

Test(log, finds_the_edits_of_a_chunk_at_every_level_in_order) {
    ask_cave(SHAPES("'bounds': {'min': [-150, -40, -150], 'max': [150, 40, 150]},", BALL(0, 0, 0, 3)));
    for (uint64_t at = 0; at < 300; at++) {
        grotto_edit edit = ball(GROTTO_DIG, random_vector(at, 170), gr_random_between(at, 3, 0.5, 9));
        edit.center[1] /= 3;
        assert_ok(grotto_log_add(edit_log, (grotto_edits){&edit, 1}, &error));
    }
    const grotto_edits all = grotto_log_edits(edit_log);
    size_t total = 0;
    for (uint64_t at = 0; at < 400; at++) {
        const int32_t lod = (int32_t)(at % 5);
        const gr_vec3 place = gr_scale(random_vector(1000 + at, 170), 1 / gr_chunk_size(0.5, lod));
        const grotto_chunk_key key = {lod, (int32_t)floor(place.x), (int32_t)floor(place.y / 3),
                                      (int32_t)floor(place.z)};
        const bool seams = at % 2;
        grotto_edits found;
        assert_ok(grotto_log_find(edit_log, key, seams ? GROTTO_LAYER_SEAMS : GROTTO_LAYER_SHELL, &found, &error));
        size_t next = 0;
        for (const grotto_edit *edit = all.items; edit < all.items + all.count; edit++)
            if (grotto_edit_touches(cave, edit, key) || (seams && grotto_edit_touches(cave, edit, gr_parent_key(key))))
                cr_assert(next < found.count && found.items[next++].radius == edit->radius, "chunk %d", (int)at);
        cr_expect_eq(next, found.count);
        total += next;
        grotto_edits_free(&found);
    }
    cr_expect_gt(total, 1000);
}

Test(log, a_chunks_version_follows_only_the_edits_that_touch_it) {
    ask_cave(SHAPES("", BALL(8, 8, 8, 3) "," BALL(72, 8, 8, 3)));
    const grotto_chunk_key here = {0}, there = {0, 4, 0, 0};
    add_edit(ball(GROTTO_DIG, (gr_vec3){8, 6, 8}, 2));
    const uint64_t dug = version_of(edit_log, here);
    cr_expect(dug && !version_of(edit_log, there));
    add_edit(ball(GROTTO_DIG, (gr_vec3){72, 6, 8}, 2));
    cr_expect(version_of(edit_log, here) == dug && version_of(edit_log, there));

    grotto_log *other = grotto_log_create(cave);
    grotto_edit edit = ball(GROTTO_FILL, (gr_vec3){8, 6, 8}, 2);
    assert_ok(grotto_log_add(other, (grotto_edits){&edit, 1}, &error));
    cr_expect_neq(version_of(other, here), dug);
    edit.material = 999;
    assert_refused(grotto_log_add(other, (grotto_edits){&edit, 1}, &error), GROTTO_INVALID, "unknown");
    cr_expect_eq(grotto_log_edits(other).count, 1);
    grotto_log_free(other);
}
