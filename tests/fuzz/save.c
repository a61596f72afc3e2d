// A save file. What is read whole must be written again as a save with the same id.
#include "fuzz.h"

#include <grotto/save.h>

// `copy` may be NULL.
static bool read_whole(FILE *file, FILE *copy, char id[GROTTO_ID_LENGTH + 1]) {
    grotto_save *save = NULL;
    grotto_error error;
    grotto_status status = grotto_save_open(file, &save, &error);
    if (status == GROTTO_OK && copy) {
        grotto_bytes spec;
        REQUIRE(grotto_spec_write(grotto_save_spec(save), &spec, NULL) == GROTTO_OK);
        REQUIRE(grotto_save_write_start(copy, grotto_save_id(save), grotto_save_edit_count(save), spec, NULL) ==
                GROTTO_OK);
        grotto_bytes_free(&spec);
    }
    grotto_save_request next;
    while (status == GROTTO_OK && (status = grotto_save_next(save, &next, &error)) == GROTTO_OK &&
           next.request.edit_count) {
        // The header's id vouches only for the end, so the fuzzer would rarely get a changed request that far.
        grotto_request again;
        grotto_bytes text;
        REQUIRE(grotto_request_read_stored(grotto_save_spec(save), next.text.data, next.text.size, &again, NULL) ==
                GROTTO_OK);
        REQUIRE(grotto_request_write(grotto_save_spec(save), &again, &text, NULL) == GROTTO_OK);
        REQUIRE(text.size == next.text.size && memcmp(text.data, next.text.data, text.size) == 0);
        grotto_bytes_free(&text);
        grotto_request_free(&again);
        REQUIRE(!copy || grotto_save_write_request(copy, next.text, NULL) == GROTTO_OK);
    }
    if (status == GROTTO_OK)
        memcpy(id, grotto_save_id(save), GROTTO_ID_LENGTH + 1);
    else
        require_plain_words(&error);
    grotto_save_free(save);
    fclose(file);
    return status == GROTTO_OK;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *written, id[GROTTO_ID_LENGTH + 1], again[GROTTO_ID_LENGTH + 1];
    size_t written_size;
    FILE *copy = open_memstream(&written, &written_size);
    bool whole = read_whole(fmemopen((void *)data, size, "r"), copy, id);
    fclose(copy);
    REQUIRE(!whole || (read_whole(fmemopen(written, written_size, "r"), NULL, again) && strcmp(id, again) == 0));
    free(written);
    return 0;
}
