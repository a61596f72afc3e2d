// A target is one function, which libFuzzer drives (./run fuzz) and replay.c runs over the kept inputs.
#ifndef GROTTO_TESTS_FUZZ_H
#define GROTTO_TESTS_FUZZ_H

#include <grotto/grotto.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define REQUIRE(condition) require(condition, #condition)

static inline void require(bool holds, const char *condition) {
    if (!holds) {
        fprintf(stderr, "does not hold: %s\n", condition);
        abort();
    }
}

// An error must be fit to put in a problem document.
static inline void require_plain_words(const grotto_error *error) {
    json_t *detail = json_string(error->detail), *pointer = json_string(error->pointer);
    REQUIRE(detail && pointer && error->detail[0]);
    json_decref(detail);
    json_decref(pointer);
}

// NULL if the spec is refused. If it is not, its canonical form must give the same id.
static inline grotto_spec *read_checked_spec(const void *json, size_t size) {
    grotto_spec *spec, *again;
    grotto_bytes canonical;
    grotto_error error;
    if (grotto_spec_read(json, size, &spec, &error) != GROTTO_OK) {
        require_plain_words(&error);
        return NULL;
    }
    REQUIRE(grotto_spec_write(spec, &canonical, NULL) == GROTTO_OK);
    REQUIRE(grotto_spec_read(canonical.data, canonical.size, &again, NULL) == GROTTO_OK);
    REQUIRE(strcmp(grotto_spec_id(spec), grotto_spec_id(again)) == 0);
    grotto_spec_free(again);
    grotto_bytes_free(&canonical);
    return spec;
}

#endif
