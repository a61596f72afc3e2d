// The life of a request: its line, its headers, its body, its handler, its end.
#include "common/log.h"
#include "common/memory.h"
#include "http/feed.h"
#include "http/respond.h"
#include "http/server.h"
#include "http/stream.h"
#include "http/upload.h"

enum {
    SLOWEST_UPLOAD_BYTES_PER_MS = 32, // a body earns its sender time at this rate
    // A refused body up to this size is read and thrown away, since many clients listen only after they have sent it.
    MAX_DISCARDED_BYTES = 4 * MAX_BODY_BYTES,
    CLIENT_LEFT = 499, // nginx's status for it, in logs and metrics
};

// A client that takes us for a proxy sends the whole URL (RFC 9112, 3.2.2). Returns the path and the query.
static char *read_target(const char *target, char **authority) {
    if (strncasecmp(target, "http://", 7) != 0 && strncasecmp(target, "https://", 8) != 0)
        return copy_string(target);
    const char *start = strchr(target, '/') + 2, *end = start + strcspn(start, "/?");
    *authority = must(strndup(start, (size_t)(end - start)));
    text path = {0};
    text_format(&path, "%s%s", *end == '/' ? "" : "/", end);
    return path.data;
}

void *request_begin(void *context, const char *target, struct MHD_Connection *handle) {
    (void)context;
    connection *client = MHD_get_connection_info(handle, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
    request *asked = &client->request;
    asked->phase = PHASE_HEADERS;
    asked->started = uv_hrtime();
    asked->method = "-";
    asked->path = read_target(target ? target : "", &asked->authority);
    char *mark = strchrnul(asked->path, '?');
    asked->query_string = *mark ? mark + 1 : mark;
    *mark = '\0';
    return asked;
}

size_t request_declared_size(const request *asked) {
    return asked->headers.content_length ? strtoull(asked->headers.content_length, NULL, 10) : 0;
}

static problem *check_target(const request *asked) {
    if (strlen(asked->path) + strlen(asked->query_string) > MAX_TARGET_BYTES)
        return problem_new(414, "the URL is over the limit of %d bytes", MAX_TARGET_BYTES);
    return strstr(asked->path, "%00") ? problem_new(400, "the path holds %%00") : NULL;
}

static bool is_preflight(const request *asked) {
    return asked->server->settings->cors && strcmp(asked->method, "OPTIONS") == 0;
}

// Access comes first, so that a stranger learns nothing from the other errors.
static problem *examine(request *asked) {
    problem *lost = route_find(asked->method, asked->path, &asked->route, &asked->values);
    audience who = is_preflight(asked) ? FOR_ANYONE : asked->route ? asked->route->audience : FOR_OWNER;
    problem *fault = access_check(&asked->server->access, &asked->headers, who);
    if (!fault)
        fault = check_target(asked);
    if (fault || is_preflight(asked)) {
        free(lost);
        return fault;
    }
    if (lost || !asked->route)
        return lost;
    if (asked->route->parameters != ANY_PARAMETERS)
        fault = query_read(asked->query_string, asked->route->parameters, &asked->query);
    return fault ? fault : upload_begin(asked);
}

// An answer at this point closes the connection, so most faults wait until the body has gone by.
static void read_headers(request *asked, const char *method) {
    asked->method = method;
    asked->phase = PHASE_BODY;
    problem *ambiguous = headers_read(asked->connection->handle, &asked->headers);
    if (asked->authority)
        asked->headers.host = asked->authority;
    free(asked->fault); // the deadline for stopping may have passed; the next tick will say so again
    asked->fault = ambiguous ? ambiguous : examine(asked);
    if (asked->fault && (ambiguous || asked->headers.expect || request_declared_size(asked) > MAX_DISCARDED_BYTES))
        respond_with_fault(asked, asked->fault);
}

static void receive(request *asked, const char *bytes, size_t size) {
    asked->received += size;
    asked->connection->deadline += size / SLOWEST_UPLOAD_BYTES_PER_MS;
    if (!asked->fault)
        asked->fault = upload_add(asked, bytes, size);
    if (asked->fault) {
        upload_free(asked);
        asked->discarded += size;
    }
    asked->abandoned = asked->discarded > MAX_DISCARDED_BYTES;
}

static void handle(request *asked) {
    if (asked->phase == PHASE_BODY)
        asked->connection->deadline = 0;
    asked->phase = PHASE_WORKING;
    if (asked->fault)
        respond_with_fault(asked, asked->fault);
    else if (is_preflight(asked))
        respond_to_preflight(asked);
    else
        asked->route->handle(asked);
}

enum MHD_Result request_advance(void *context, struct MHD_Connection *http, const char *url, const char *method,
                                const char *version, const char *upload, size_t *upload_size, void **request_context) {
    (void)context;
    (void)http;
    (void)url;
    (void)version;
    request *asked = *request_context;
    if (asked->abandoned)
        return MHD_NO;
    if (asked->phase == PHASE_HEADERS)
        read_headers(asked, method);
    else if (*upload_size > 0)
        receive(asked, upload, *upload_size);
    else
        handle(asked);
    *upload_size = 0;
    return asked->abandoned ? MHD_NO : MHD_YES;
}

bool request_await(request *asked, job *needed) {
    if (!needed->done)
        connection_suspend(asked->connection, &needed->waiters);
    else if (needed->fault)
        respond_with_fault(asked, needed->fault);
    return needed->done && !needed->fault;
}

bool request_await_cave(request *asked) {
    if (!asked->cave)
        asked->cave = cave_get(&asked->server->service, &asked->values.cave);
    return request_await(asked, &asked->cave->job);
}

bool request_is_head(const request *asked) {
    return strcmp(asked->method, "HEAD") == 0;
}

// No query and no header is logged, so a token cannot be.
static void record(const request *asked, bool completed) {
    unsigned status = asked->status ? asked->status : CLIENT_LEFT;
    uint64_t nanoseconds = uv_hrtime() - asked->started;
    metrics_count_request(&asked->server->metrics, asked->route, status, nanoseconds);
    bool routine = status < 400 && completed && asked->route && asked->route->quiet;
    if (asked->server->settings->log < (status >= 500 ? LOG_ERRORS : routine ? LOG_ALL : LOG_REQUESTS))
        return;
    const char *method = asked->route && request_is_head(asked) ? "HEAD" : asked->route ? asked->route->method : "-";
    log_line("%s %.300s %u %.1fms%s%s%s", method, asked->path, status, (double)nanoseconds / 1e6,
             completed ? "" : " unfinished", status >= 500 ? " " : "", status >= 500 ? asked->fault->cause.detail : "");
}

void request_end(void *context, struct MHD_Connection *http, void **request_context,
                 enum MHD_RequestTerminationCode reason) {
    (void)http;
    server *owner = context;
    request *asked = *request_context;
    if (!asked)
        return;
    record(asked, reason == MHD_REQUEST_TERMINATED_COMPLETED_OK);
    stream_free(asked->stream);
    feed_free(asked->feed);
    job_release((job *)asked->answer);
    job_release((job *)asked->listing);
    job_release((job *)asked->plan);
    job_release((job *)asked->cave);
    job_release(asked->write);
    upload_free(asked);
    text_free(&asked->location);
    free(asked->fault);
    free(asked->path);
    free(asked->authority);
    connection *client = asked->connection;
    *asked = (request){.server = owner, .connection = client};
    *request_context = NULL;
    client->deadline = uv_now(&owner->loop) + 1000 * (uint64_t)owner->settings->client_timeout;
}
