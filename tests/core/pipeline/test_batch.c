// Queries as JSON: the reader's numbers and errors, and answers that do not depend on how the work is cut up.
#include "asking.h"
#include "pipeline/batch/batch.h"

#include <jansson.h>

TestSuite(batch, .fini = stop_asking);

static grotto_batch *read_batch(const char *text, size_t size) {
    grotto_batch *batch = NULL;
    assert_ok(grotto_batch_read(text, size, &batch, &error));
    return batch;
}

Test(batch, reads_numbers_as_the_c_library_does) {
    static const char *const formats[] = {"%.17g", "%.3f", "%.9e", "%.30f", "%.0f", "%.14E"};
    for (uint64_t at = 0; at < 6000; at++) {
        char number[96], text[128];
        snprintf(number, sizeof number, formats[at % 6],
                 ldexp(gr_random_between(at, 0, -1, 1), (int)(gr_hash(at, 1) % 100) - 61));
        grotto_batch *batch = read_batch(text, (size_t)sprintf(text, "{\"points\":[[0,0,%s]]}", number));
        const double read = ((const double *)batch->lists[GR_LIST_OF_POINTS].items.data)[2];
        cr_assert_leq(fabs(read - strtod(number, NULL)), fabs(read) * 0x1p-50, "%s is read as %.17g", number, read);
        grotto_batch_free(batch);
    }
}

Test(batch, errors_name_the_cause_and_point_at_it) {
    static const struct {
        const char *text;
        grotto_status status;
        const char *pointer, *words;
    } cases[] = {
        {"", GROTTO_MALFORMED, "", "but ends there"},
        {"[]", GROTTO_INVALID, "", "must be an object"},
        {"{\"ray\": []}", GROTTO_INVALID, "/ray", "only points, rays and paths"},
        {"{\"a/b\": []}", GROTTO_INVALID, "/a~1b", "not a key"},
        {"{\"rays\": [], \"rays\": []}", GROTTO_MALFORMED, "/rays", "twice"},
        {"{\"points\": [[0,0,0], [1,2]]}", GROTTO_INVALID, "/points/1", "three numbers"},
        {"{\"points\": [[1,2,3,4]]}", GROTTO_INVALID, "/points/0", "three numbers"},
        {"{\"points\": [[1,\"2\",3]]}", GROTTO_INVALID, "/points/0/1", "a number, not text"},
        {"{\"points\": [[1,2,1e999]]}", GROTTO_INVALID, "/points/0/2", "-1e12 to 1e12"},
        {"{\"points\": [[1,2,NaN]]}", GROTTO_MALFORMED, "", "column 18"},
        {"{\"points\": [[1,2,3],]}", GROTTO_MALFORMED, "", "column 21"},
        {"{\"rays\": [{\"from\": [0,0,0]}]}", GROTTO_INVALID, "/rays/0/to", "missing"},
        {"{\"rays\": [{\"closed\": []}]}", GROTTO_INVALID, "/rays/0/closed", "only from and to"},
        {"{\"paths\": [{\"closed\": [\"a\", 1]}]}", GROTTO_INVALID, "/paths/0/closed/1", "must be text"},
        {"{}\n{}", GROTTO_MALFORMED, "", "line 2"},
    };
    for (size_t at = 0; at < sizeof cases / sizeof *cases; at++) {
        grotto_batch *batch = NULL;
        assert_refused(grotto_batch_read(cases[at].text, strlen(cases[at].text), &batch, &error), cases[at].status,
                       cases[at].words);
        cr_expect_str_eq(error.pointer, cases[at].pointer);
    }
}

Test(batch, takes_its_limit_of_items_and_no_more) {
    gr_buffer text = {0};
    gr_buffer_text(&text, "{\"rays\":[{\"from\":[0,0,0],\"to\":[0,0,0]}],\"points\":[[0,0,0]");
    for (size_t at = 2; at < GROTTO_MAX_BATCH_ITEMS; at++)
        gr_buffer_text(&text, ",[1,2,3]");
    gr_buffer_text(&text, "]}");
    grotto_batch *batch = read_batch((const char *)text.data, text.size);
    grotto_batch_free(batch);
    text.size -= 2;
    gr_buffer_text(&text, ",[1,2,3]]}");
    assert_refused(grotto_batch_read(text.data, text.size, &batch, &error), GROTTO_OVER_LIMIT, "131072");
    gr_buffer_free(&text);
}

// From the last part to the first, with a new query for each step. Counts the steps.
static grotto_bytes answer(gr_buffer text, size_t chunks, size_t *steps) {
    grotto_batch *batch = read_batch((const char *)text.data, text.size);
    for (size_t part = grotto_batch_describe(batch).parts; part--;) {
        for (bool done = false; !done; ++*steps) {
            reopen_query();
            assert_ok(grotto_batch_step(batch, part, query, chunks, &done, &error));
        }
    }
    grotto_bytes bytes;
    assert_ok(grotto_batch_write(batch, &bytes, &error));
    grotto_batch_free(batch);
    return bytes;
}

Test(batch, answers_in_order_however_it_is_stepped) {
    ask_cave("{'seed': 4, 'pois': 3}");
    grotto_ray rays[1500];
    gr_buffer text = {0};
    for (size_t at = 0; at < 1500; at++) {
        const gr_vec3 from = gr_add(gr_vec3_of(grotto_cave_poi(cave, at % 3).position), random_vector(at, 1));
        const gr_vec3 to = gr_add(from, random_vector(at + 9999, 12));
        rays[at] = (grotto_ray){{from.x, from.y, from.z}, {to.x, to.y, to.z}};
        gr_buffer_printf(&text, "%s{\"from\":[%.17g,%.17g,%.17g],\"to\":{\"x\":%.17g,\"y\":%.17g,\"z\":%.17g}}",
                         at ? "," : "{\"rays\":[", from.x, from.y, from.z, to.x, to.y, to.z);
    }
    const grotto_poi first = grotto_cave_poi(cave, 0), last = grotto_cave_poi(cave, 2);
    gr_buffer_printf(&text, "],\"paths\":[{\"from\":[%g,%g,%g],\"to\":[%g,%g,%g]}]}", first.spawn[0], first.spawn[1],
                     first.spawn[2], last.spawn[0], last.spawn[1], last.spawn[2]);
    size_t short_steps = 0, long_steps = 0;
    const grotto_bytes sliced = answer(text, 1, &short_steps), whole = answer(text, SIZE_MAX, &long_steps);
    cr_expect(long_steps == 3 && short_steps > 10, "%zu and %zu steps", long_steps, short_steps);

    json_t *answers = json_loadb((const char *)sliced.data, sliced.size, 0, NULL);
    cr_expect(!json_object_get(answers, "points"));
    cr_expect(json_is_object(json_array_get(json_object_get(answers, "paths"), 0)));
    for (size_t at = 0; at < 1500; at++) {
        const json_t *given = json_array_get(json_object_get(answers, "rays"), at);
        const grotto_hit hit = cast(gr_vec3_of(rays[at].from), gr_vec3_of(rays[at].to));
        cr_assert_eq(json_is_null(given), !hit.found);
        cr_assert_float_eq(json_number_value(json_object_get(given, "distance")), hit.distance, 1e-4);
    }
    cr_expect(same_bytes(sliced, whole));
    json_decref(answers);
    gr_buffer_free(&text);
}
