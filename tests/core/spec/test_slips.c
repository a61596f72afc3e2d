#include "reading.h"

static grotto_error refusal_of(const char *text, size_t size) {
    grotto_spec *spec = NULL;
    grotto_error error = {0};
    cr_expect_eq(grotto_spec_read(text, size, &spec, &error), GROTTO_MALFORMED, "%s", text);
    grotto_spec_free(spec);
    return error;
}

Test(slips, are_named_and_pointed_at) {
    const struct {
        const char *text, *words;
        int line, column;
    } cases[] = {
        {"{\"seed\": 1\r\n \"pois\": 3}", "a comma is missing", 1, 11},
        {"{\"pois\": [{}\n{}]}", "a comma is missing", 1, 13},
        {"{\"a\": [1 2]}", "a comma is missing", 1, 9},
        {"{\"a\": 1; \"b\": 2}", "semicolon", 1, 8},
        {"```json\n{}\n```", "Markdown", 1, 1},
        {"\xEF\xBB\xBF{\"name\": \"caf\u00e9\" \"seed\": 1}", "a comma is missing", 1, 16},
        {"{\"seed\": 1,\n}", "no comma after the last", 1, 11},
        {"{\"a\": [1,\n 2, ]}", "no comma after the last", 2, 3},
        {"{\"a\": 1,, \"b\": 2}", "no item before it", 1, 9},
        {"{\"voxel_size\": 0,5}", "decimal point", 1, 17},
        {"{'seed': 1}", "single quotes", 1, 2},
        {"{\"name\": 'a'}", "single quotes", 1, 10},
        {"{\u201cseed\u201d: 1}", "curly quote", 1, 2},
        {"{\"name\u201d: \"a\"}", "curly quote", 1, 7},
        {"{\"name\": \"a\u201d,\n\"seed\": 1}", "curly quote", 1, 12},
        {"{\"name\": \"a \u201cpit\u201d\" \"seed\": 1}", "a comma is missing", 1, 19},
        {"{\"name\": \"a, \"seed\": 1}", "closing quote", 1, 10},
        {"{\"name\": \"C:\\caves\"}", "backslash", 1, 13},
        {"{seed: 1}", "a key needs double quotes", 1, 2},
        {"{\"seed\" = 1}", "a colon is missing", 1, 8},
        {"{\"endless\": True}", "true, false and null", 1, 13},
        {"{\"voxel_size\": .5}", "as in 0.5", 1, 16},
        {"{\"a\": [0, \u221220, 0]}", "a plain minus", 1, 11},
        {"{\"a\": (1, 2, 3)}", "square brackets", 1, 7},
        {"{\"seed\": }", "a value is missing", 1, 10},
        {"{\"seed\":\u00a01}", "non-breaking", 1, 9},
        {"{\"seed\": 1 // mine\n}", "no comments", 1, 12},
        {"{\"pois\": [{}}", "a ] is missing", 1, 13},
        {"{\"pois\": [{}, \"seed\": 1}", "cannot stand in a list", 1, 21},
        {"{\n\"walls\": {}\n", "never closed", 1, 1},
        {"{}, \"seed\": 1}", "more after the end", 1, 3},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const grotto_error error = refusal_of(cases[i].text, strlen(cases[i].text));
        cr_expect(strstr(error.detail, cases[i].words) && error.line == cases[i].line &&
                      error.column == cases[i].column,
                  "%s gives: %s", cases[i].text, error.detail);
    }
}

Test(slips, are_found_in_a_text_cut_off_anywhere) {
    const char whole[] = "{\"a\\\"\": [1.5, true, {\"\u201cb\": null}], \"c\": \"\\u00e9\"}";
    for (size_t size = 1; size < strlen(whole); size++) {
        char *part = memcpy(malloc(size), whole, size); // with nothing after it, so that a sanitizer sees an overrun
        grotto_spec *spec = NULL;
        grotto_error error = {0};
        cr_expect_eq(grotto_spec_read(part, size, &spec, &error), GROTTO_MALFORMED);
        cr_expect(error.line == 1 && error.column >= 1 && (size_t)error.column <= size + 1, "%s", error.detail);
        free(part);
    }
}
