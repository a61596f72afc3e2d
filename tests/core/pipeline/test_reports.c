// What a request yields, and the limits on one.
#include "support/mining.h"

// After it, or its parameters would shadow the fixture's globals.
#include "digging.h"

TestSuite(reports, .fini = stop_digging);

static const char *const rocks[] = {"shale", "gold", "ice"};
static const char banded[] = "'geology': {'dip': 25, 'strata': [{'material': 'shale', 'thickness': 2},"
                             "{'material': 'gold', 'thickness': 0.7}, {'material': 'ice', 'thickness': 1.3}]},";

Test(reports, many_small_digs_yield_what_one_large_one_does) {
    for (size_t extractor = 0; extractor < 3; extractor++) {
        const gr_vec3 middle = {0.3, -0.1, 15.8};
        double whole[3], parts[3] = {0};
        ask_rock(middle, extractors[extractor], 0.5, banded);
        take(ball(GROTTO_DIG, middle, 4));
        cr_expect_float_eq(mined(NULL), 4 * M_PI * 64 / 3, 6);
        for (size_t rock = 0; rock < 3; rock++)
            whole[rock] = mined(rocks[rock]);
        ask_rock(middle, extractors[extractor], 0.5, banded);
        for (uint64_t dig = 0; dig <= 60; dig++) {
            take(dig < 60 ? ball(GROTTO_DIG, gr_add(middle, random_vector(dig, 1.7)), 1) : ball(GROTTO_DIG, middle, 4));
            for (size_t rock = 0; rock < 3; rock++)
                parts[rock] += mined(rocks[rock]);
        }
        for (size_t rock = 0; rock < 3; rock++)
            cr_expect(whole[rock] > 20 && fabs(parts[rock] / whole[rock] - 1) < 0.01, "%s by %s: %g, and at once %g",
                      rocks[rock], extractors[extractor], parts[rock], whole[rock]);
    }
}

Test(reports, a_dig_of_many_tiles_yields_its_volume) {
    ask_rock((gr_vec3){0}, "surface_nets", 0.5, "");
    take(ball(GROTTO_DIG, (gr_vec3){1, 0, -1}, 18));
    cr_expect_float_eq(mined(NULL), judge_shell().air_volume, 1e-4);
}

Test(reports, are_written_as_json) {
    ask_rock((gr_vec3){0}, "dual_contouring", 0.5, "'materials': [{'name': 'brick', 'color': [1, 0, 0]}],");
    grotto_edit paint = cube(GROTTO_PAINT, (gr_vec3){0}, 9);
    paint.material = grotto_spec_material(grotto_cave_spec(cave), "brick");
    take(paint);
    grotto_bytes json;
    assert_ok(grotto_report_write(report, &json, &error));
    const char nothing[] = "{\"yield\":{},\"removed_props\":[],\"debris\":[],\"too_thin\":[]}";
    cr_expect(json.size == strlen(nothing) && !memcmp(json.data, nothing, json.size));
    grotto_bytes_free(&json);
    take(cube(GROTTO_DIG, (gr_vec3){0.25, 0.25, 0.25}, 2));
    assert_ok(grotto_report_write(report, &json, &error));
    const char start[] = "{\"yield\":{\"brick\":8.0";
    cr_expect(!memcmp(json.data, start, strlen(start)), "%.*s", (int)json.size, json.data);
    grotto_bytes_free(&json);
}

Test(reports, digs_past_a_limit_are_refused_at_the_edit_that_passes_it) {
    ask_cave("{'endless': true, 'bounds': {'min': [null, -256, null], 'max': [null, 0, null]}}");
    grotto_edit edits[] = {ball(GROTTO_FILL, (gr_vec3){0}, 400), ball(GROTTO_DIG, (gr_vec3){0, -99, 0}, 55),
                           ball(GROTTO_DIG, (gr_vec3){200, -99, 0}, 55), ball(GROTTO_DIG, (gr_vec3){0}, 1000)};
    assert_ok(grotto_report_check(cave, &(grotto_request){.edits = {edits, 2}}, &error));
    assert_refused(grotto_report_make(query, &(grotto_request){.edits = {edits, 4}}, &report, &error),
                   GROTTO_OVER_LIMIT, "1048576 cubic metres");
    cr_expect_str_eq(error.pointer, "/edits/2");
    assert_refused(grotto_request_settle(query, &(grotto_request){.edits = {edits, 4}}, &error), GROTTO_OVER_LIMIT,
                   "4194304 square metres");
    cr_expect_str_eq(error.pointer, "/edits/3");
    // Only the part inside the bounds counts.
    ask_rock((gr_vec3){0}, "mc33", 0.5, "");
    take(edits[3]);
    cr_expect_float_eq(mined(NULL), judge_shell().air_volume, 1e-3);
}

static grotto_edit slanting_tunnel(double aside) {
    return (grotto_edit){GROTTO_DIG, GROTTO_CAPSULE, .from = {0, -20, aside}, .to = {2800, -20, 2800 + aside},
                         .radius = 0.1};
}

Test(reports, regions_are_counted_along_the_edits_and_refused_past_their_limit) {
    ask_cave("{'endless': true}");
    grotto_edit tunnels[] = {slanting_tunnel(0), slanting_tunnel(0), slanting_tunnel(2000)}, dots[300];
    assert_ok(grotto_settle_check(cave, &(grotto_request){.edits = {tunnels, 2}}, &error));
    assert_refused(grotto_request_settle(query, &(grotto_request){.edits = {tunnels, 3}}, &error), GROTTO_OVER_LIMIT,
                   "128 regions");
    cr_expect_str_eq(error.pointer, "/edits/2");
    for (size_t at = 0; at < 300; at++)
        dots[at] = ball(at % 2 ? GROTTO_FILL : GROTTO_DIG, (gr_vec3){432.0 * (double)at, -20, 0}, 0.15);
    assert_ok(grotto_report_check(cave, &(grotto_request){.edits = {dots, 32}}, &error));
    assert_refused(grotto_settle_check(cave, &(grotto_request){.edits = {dots, 300}}, &error), GROTTO_OVER_LIMIT,
                   "128 regions");
    cr_expect_str_eq(error.pointer, "/edits/32");
    grotto_edit fill = ball(GROTTO_FILL, (gr_vec3){0}, 1000);
    assert_ok(grotto_settle_check(cave, &(grotto_request){.edits = {&fill, 1}}, &error));
    assert_refused(grotto_report_check(cave, &(grotto_request){.edits = {&fill, 1}}, &error), GROTTO_OVER_LIMIT,
                   "128 regions");
}

Test(reports, an_edit_nears_every_chunk_that_it_touches_and_no_far_one) {
    ask_cave("{'endless': true}");
    const grotto_edit tunnel = slanting_tunnel(0);
    size_t touched = 0;
    for (int32_t lod = 0; lod < 3; lod++) {
        for (int32_t at = 0; at < 8 * 20 * 20; at++) {
            const grotto_chunk_key key = {lod, at % 20, at / 400 - 5, at / 20 % 20},
                                   last = {lod, key.x + 3, key.y, key.z + 3};
            const bool touches = grotto_edit_touches(cave, &tunnel, key),
                       nears = grotto_edit_nears(cave, &tunnel, key, last);
            cr_assert(nears || !touches);
            cr_assert(!nears || abs(key.x - key.z) < 16);
            touched += touches;
        }
    }
    cr_expect_gt(touched, 60);
}

// The golden hashes and the failed allocations count on this.
Test(reports, the_shared_request_has_every_effect) {
    plan_cave(MINED_CAVE);
    grotto_bytes text;
    assert_ok(mine_cave(cave, worker, &text, &error));
    const char *const effects[] = {"\"collapse\"", "\"chip\"", "\"lost_prop\"", "\"drain\""};
    for (size_t at = 0; at < 4; at++)
        cr_expect(memmem(text.data, text.size, effects[at], strlen(effects[at])), "no %s", effects[at]);
    grotto_bytes_free(&text);
}
