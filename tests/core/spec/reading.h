// Specs for tests are written with ' for ", which keeps them readable in C.
#pragma once

#include "base/buffer.h"
#include "spec/spec.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

#define TWO_POIS "'pois': [{'name': 'a'}, {'name': 'b'}]"
#define LINK(rest) "{" TWO_POIS ", 'links': [{'from': 'a', 'to': 'b', " rest "}]}"
#define RULE(rest) "{'automata': {'rules': [{" rest "}]}}"

static inline char *requote(const char *text) {
    char *json = strdup(text);
    for (char *at = strchr(json, '\''); at; at = strchr(at, '\''))
        *at = '"';
    return json;
}

static inline grotto_status try_spec(const char *text, grotto_spec **spec, grotto_error *error) {
    char *json = requote(text);
    const grotto_status status = grotto_spec_read(json, strlen(json), spec, error);
    free(json);
    return status;
}

// Takes the bytes.
static inline char *as_string(grotto_bytes bytes) {
    char *text = strndup((const char *)bytes.data, bytes.size);
    grotto_bytes_free(&bytes);
    return text;
}

static inline char *canonical_form(const grotto_spec *spec) {
    grotto_bytes json;
    cr_assert_eq(grotto_spec_write(spec, &json, NULL), GROTTO_OK);
    return as_string(json);
}

// Also checks that the canonical form reads back as itself, with the same id.
static inline grotto_spec *read_spec(const char *text) {
    grotto_spec *spec = NULL, *again = NULL;
    grotto_error error;
    cr_assert_eq(try_spec(text, &spec, &error), GROTTO_OK, "%.200s: %s", text, error.detail);
    char *first = canonical_form(spec);
    cr_assert_eq(grotto_spec_read(first, strlen(first), &again, &error), GROTTO_OK, "%s", error.detail);
    char *second = canonical_form(again);
    cr_assert(strcmp(first, second) == 0 && strcmp(spec->id, again->id) == 0, "%.200s", text);
    free(first);
    free(second);
    grotto_spec_free(again);
    return spec;
}

static inline void expect_refusal(const char *text, grotto_status status, const char *pointer, const char *words) {
    grotto_spec *spec = NULL;
    grotto_error error = {0};
    const grotto_status found = try_spec(text, &spec, &error);
    cr_expect(found == status && !spec && strcmp(error.pointer, pointer) == 0 && strstr(error.detail, words),
              "%.200s gives status %d at \"%s\": %s", text, found, error.pointer, error.detail);
    grotto_spec_free(spec);
}

// `item` may have one %d, for its index.
static inline char *repeat(const char *before, const char *item, int count, const char *after) {
    gr_buffer text = {0};
    gr_buffer_text(&text, before);
    for (int i = 0; i < count; i++) {
        gr_buffer_text(&text, i ? "," : "");
        gr_buffer_printf(&text, item, i);
    }
    gr_buffer_append(&text, after, strlen(after) + 1);
    return (char *)text.data;
}
