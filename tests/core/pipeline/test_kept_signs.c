// Settling from the kept signs of much dug chunks must give just what reading the whole history does.
#include "digging.h"

enum {
    REQUESTS = 100,
    EDITS = 8
};

TestSuite(kept_signs, .fini = stop_digging);

// Round a corner of eight chunks. With `on_grid` most are cubes on the samples, which leave walls one cell thick.
static grotto_edit random_edit(uint64_t key, bool on_grid) {
    const grotto_op op = gr_hash(key, 3) % 4 < 3 ? GROTTO_DIG : GROTTO_FILL;
    const gr_vec3 at = random_vector(key, 4);
    if (on_grid && gr_hash(key, 4) % 4)
        return cube(op, (gr_vec3){floor(2 * at.x) / 2, floor(2 * at.y) / 2, floor(2 * at.z) / 2}, 1);
    return ball(op, at, gr_random_between(key, 5, 0.5, 1.1));
}

static grotto_bytes settled_by(grotto_history history, grotto_edits edits) {
    const grotto_query_def def = {cave, &history, cache, .worker = worker};
    grotto_query *own = NULL;
    grotto_bytes text;
    grotto_request_free(&request);
    assert_ok(grotto_query_open(&def, &own, &error));
    assert_ok(grotto_request_make(grotto_cave_spec(cave), edits, NULL, &request, &error));
    assert_ok(grotto_request_settle(own, &request, &error));
    assert_ok(grotto_request_write(grotto_cave_spec(cave), &request, &text, &error));
    grotto_query_free(own);
    return text;
}

static size_t read_edits;

static bool counted_edits_in(void *log, grotto_chunk_key first, grotto_chunk_key last, grotto_edits *edits) {
    const bool found = grotto_log_history(log)->edits_in(log, first, last, edits);
    read_edits += edits->count;
    return found;
}

Test(kept_signs, the_same_rock_falls_and_the_history_is_not_read_again) {
    for (int on_grid = 0; on_grid < 2; on_grid++) {
        ask_rock((gr_vec3){0}, "mc33", 0.5, "'shapes': [{'shape': 'box', 'center': [3, 0, 0], 'size': [3, 4, 9]}],");
        size_t fallen = 0, unread = 0;
        for (uint64_t turn = 0; turn < REQUESTS; turn++) {
            grotto_edit edits[EDITS];
            for (uint64_t at = 0; at < EDITS; at++)
                edits[at] = random_edit(gr_hash(turn, at), on_grid);
            grotto_history quick = *grotto_log_history(edit_log);
            const grotto_history plain = {quick.edits_in, quick.version_of, .context = quick.context};
            quick.edits_in = counted_edits_in;
            read_edits = 0;
            cr_assert(same_bytes(settled_by(plain, (grotto_edits){edits, EDITS}),
                                 settled_by(quick, (grotto_edits){edits, EDITS})),
                      "on the grid: %d, request %d", on_grid, (int)turn);
            fallen += turn >= REQUESTS / 2 && request.edits.count > EDITS;
            unread += turn >= REQUESTS / 2 && !read_edits;
            assert_ok(grotto_log_add(edit_log, request.edits, &error));
        }
        cr_expect_geq(fallen, 3, "on the grid: %d, %zu falls", on_grid, fallen);
        cr_expect(on_grid || unread >= REQUESTS / 4, "%zu", unread);
    }
}
