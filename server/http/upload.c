#include "http/upload.h"

#include "common/memory.h"
#include "http/server.h"
#include "resources/spool.h"

enum {
    SMALL_BODY_BYTES = 32 << 10 // always has room
};

static bool is_save(const request *asked) {
    return asked->route && asked->route->handle == put_save;
}

static cache *spool_of(const request *asked) {
    return &asked->server->service.scheduler.caches[CACHE_SPOOL];
}

static problem *check_size(const request *asked, size_t size) {
    bool is_query = asked->route && asked->route->handle == post_query;
    size_t limit = is_save(asked) ? MAX_SAVE_BYTES : is_query ? MAX_QUERY_BYTES : MAX_BODY_BYTES;
    if (size > limit)
        return problem_new(413, "the body is over the limit of %zu bytes", limit);
    if (is_save(asked) && size > spool_of(asked)->limit)
        return problem_new(413, "the save is over the limit of %u MiB of spool (--spool-mb)",
                           asked->server->settings->spool_mb);
    return NULL;
}

problem *upload_begin(request *asked) {
    const char *coding = asked->headers.content_encoding;
    asked->body.gzipped = coding && strcasecmp(coding, "gzip") == 0;
    if (coding && !asked->body.gzipped && strcasecmp(coding, "identity") != 0)
        return problem_new(415, "a body's Content-Encoding must be gzip, or absent");
    problem *fault = check_size(asked, request_declared_size(asked));
    return fault || !is_save(asked) ? fault : spool_open(&asked->body.file);
}

// The write goes to the page cache and is never synced, so it is quick enough for the loop.
static problem *add_to_file(request *asked, const char *bytes, size_t size) {
    problem *fault = cache_make_room(spool_of(asked), asked->spooled_bytes, asked->received);
    if (fault)
        return fault;
    spool_of(asked)->held_bytes += size;
    asked->spooled_bytes += size;
    return fwrite(bytes, 1, size, asked->body.file) == size ? NULL : spool_fault();
}

static problem *add_to_memory(request *asked, const char *bytes, size_t size) {
    size_t growth = asked->received > SMALL_BODY_BYTES ? asked->received - asked->upload_bytes : 0;
    if (asked->server->upload_bytes + growth > MAX_UPLOAD_MB * MEBIBYTE)
        return problem_new(503, "the bodies being received are at their limit of %d MiB", MAX_UPLOAD_MB);
    asked->server->upload_bytes += growth;
    asked->upload_bytes += growth;
    if (strcmp(asked->method, "POST") == 0 || strcmp(asked->method, "PUT") == 0)
        text_add_bytes(&asked->body.content, bytes, size);
    return NULL;
}

problem *upload_add(request *asked, const char *bytes, size_t size) {
    problem *fault = check_size(asked, asked->received);
    return fault ? fault : asked->body.file ? add_to_file(asked, bytes, size) : add_to_memory(asked, bytes, size);
}

void upload_free(request *asked) {
    text_free(&asked->body.content);
    discard_file(&asked->server->service, asked->body.file);
    asked->body.file = NULL;
    asked->server->upload_bytes -= asked->upload_bytes;
    spool_of(asked)->held_bytes -= asked->spooled_bytes;
    asked->upload_bytes = asked->spooled_bytes = 0;
}
