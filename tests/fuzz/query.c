// A request's target: its path, then its query string.
#include "fuzz.h"

#include "http/routes.h"

static void check_query(const char *string, uint32_t allowed) {
    query read;
    problem *fault = query_read(string, allowed, &read);
    if (fault) {
        REQUIRE(fault->status == 400 || fault->status == 422);
        require_plain_words(&fault->cause);
        free(fault);
        return;
    }
    REQUIRE((read.given & ~allowed) == 0 && read.output.layers != 0 && read.expires_in <= MAX_LIFETIME_SECONDS);
    REQUIRE(!(read.given & QUERY_EVENT_ID) || cave_id_is_valid(read.event_id.cave.text));
    REQUIRE(read.selection.lod >= 0 && read.selection.lod <= GROTTO_MAX_LOD && read.selection.radius >= 0);
    REQUIRE(read.limit >= 1 && read.limit <= MAX_PAGE_ITEMS);
    for (int axis = 0; axis < 3; axis++)
        REQUIRE(read.selection.box.min[axis] <= read.selection.box.max[axis]);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *path = strndup((const char *)data, size), *string = path;
    strsep(&string, "?");
    const route *found = NULL;
    path_values values = {0};
    problem *fault = route_find(size % 4 ? "GET" : "POST", path, &found, &values);
    if (fault)
        require_plain_words(&fault->cause);
    REQUIRE(fault || (found && abs(values.chunk.x) <= GROTTO_MAX_CHUNK_INDEX));
    check_query(string ? string : path, found ? found->parameters : ~(uint32_t)QUERY_AFTER_NAME);
    free(fault);
    free(path);
    return 0;
}
