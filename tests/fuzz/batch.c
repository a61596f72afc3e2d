// The body of a query. It has a reader of its own, which jansson judges.
#include "fuzz.h"

#include <grotto/batch.h>

// Only a key in its usual spelling is compared.
static void require_count(const json_t *document, const char *key, size_t count) {
    const json_t *list = json_object_get(document, key);
    REQUIRE(!list || json_array_size(list) == count);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const size_t mark = size >= 3 && memcmp(data, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    json_t *document =
        json_loadb((const char *)data + mark, size - mark, JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL, NULL);
    grotto_batch *batch;
    grotto_error error;
    if (grotto_batch_read(data, size, &batch, &error) == GROTTO_OK) {
        const grotto_batch_info read = grotto_batch_describe(batch);
        REQUIRE(json_is_object(document));
        require_count(document, "points", read.points);
        require_count(document, "rays", read.rays);
        require_count(document, "paths", read.paths);
        REQUIRE(read.parts >= read.paths + (read.points > 0) + (read.rays > 0));
    } else {
        require_plain_words(&error);
        // jansson skips some NUL bytes, and cannot know that two spellings are one key.
        REQUIRE(!document || error.status != GROTTO_MALFORMED || strstr(error.detail, "twice") ||
                memchr(data, 0, size));
    }
    grotto_batch_free(batch);
    json_decref(document);
    return 0;
}
