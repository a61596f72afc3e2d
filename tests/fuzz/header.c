// The value of a header that the daemon parses: Last-Event-ID, If-Match, Idempotency-Key, Accept and their like.
#include "fuzz.h"

#include "http/headers.h"
#include "resources/event_text.h"

// A cursor that is read must come back from the greeting that a stream would start with.
static void check_event_id(const char *value) {
    run_search read, again;
    if (!event_id_read(value, &read))
        return;
    REQUIRE(cave_id_is_valid(read.cave.text) && read.run >= -1 && read.run <= INT32_MAX);
    if (read.run < 0)
        return;
    text greeting = {0};
    event_add_greeting(&greeting, &(world_position){read.created, (uint32_t)read.run, {.id = read.cave}});
    char *cursor = strstr(greeting.data, "id: ") + 4;
    *strchr(cursor, '\n') = '\0';
    REQUIRE(event_id_read(cursor, &again) && again.run == read.run && again.created == read.created &&
            cave_id_equal(&again.cave, &read.cave));
    text_free(&greeting);
}

static void check_key(const char *value) {
    char key[MAX_NAME_BYTES + 1];
    problem *fault = headers_read_idempotency_key(&(headers){.idempotency_key = value}, key);
    if (fault)
        require_plain_words(&fault->cause);
    REQUIRE(fault || (key[0] && strlen(key) <= strlen(value)));
    free(fault);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *value = strndup((const char *)data, size);
    check_event_id(value);
    check_key(value);
    const cave_id id = cave_id_from("0123456789abcdef0123456789abcdef");
    REQUIRE(!cave_id_matches(&id, value) || strchr(value, '*') || strstr(value, id.text));
    REQUIRE(!headers_accept_gzip(&(headers){.accept_encoding = value}) || strchr(value, '*') ||
            strcasestr(value, "gzip"));
    REQUIRE(headers_choose_product(&(headers){.accept = value}) <= PRODUCT_MANIFEST);
    free(value);
    return 0;
}
