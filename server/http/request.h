// A connection, and the request that is on it. All of this belongs to the loop.
#ifndef GROTTOD_HTTP_REQUEST_H
#define GROTTOD_HTTP_REQUEST_H

#include "http/routes.h"
#include "resources/answer.h"
#include "resources/body.h"
#include "resources/listing.h"

typedef struct server server;
typedef struct connection connection;

typedef enum phase {
    PHASE_IDLE,
    PHASE_HEADERS,
    PHASE_BODY,
    PHASE_WORKING,
    PHASE_ANSWERING,
} phase;

// Zeroed for each request.
struct request {
    server *server;
    connection *connection;
    phase phase;
    uint64_t started; // nanoseconds
    const char *method;
    char *path; // owns the query string too, which follows its NUL
    const char *query_string;
    char *authority; // of an absolute target, which stands in for Host; otherwise NULL
    headers headers;
    const route *route;
    path_values values;
    query query;

    body body;
    size_t received;      // bytes of body, whether kept or not
    size_t discarded;     // bytes of body since it was refused
    size_t upload_bytes;  // charged against MAX_UPLOAD_MB
    size_t spooled_bytes; // charged against --spool-mb
    problem *fault;       // found early; it is the answer once the body has been read past
    bool abandoned;       // by the client, or by us: nothing more is sent
    bool bulk;            // a stream or an export: its work stops the moment that the client goes

    // What the handler has asked for so far, held until the request ends.
    job *write; // or another job that has no member of its own
    cave *cave;
    plan *plan;
    listing *listing;
    answer *answer;
    struct stream *stream;
    struct feed *feed;

    text location;
    unsigned status; // 0 until there is an answer
};

struct connection {
    list_node node;
    struct MHD_Connection *handle;
    int socket;
    uint64_t deadline; // milliseconds; 0 for none
    bool suspended;
    bool watched; // it is in the server's `hangups`
    waiter waiter;
    request request;
};

// True if the job has succeeded. If not, the handler must return: the client has been told of the failure, or the
// handler will be called again when the job is done.
bool request_await(request *asked, job *needed);
// The same, for the cave that the path names.
bool request_await_cave(request *asked);
bool request_is_head(const request *asked);
// The Content-Length, or 0.
size_t request_declared_size(const request *asked);

// Only from inside a handler or a content reader. The connection sleeps until the list is woken.
void connection_suspend(connection *client, list *waiters);
void connection_resume(connection *client);
void connection_stop_watching(connection *client);
// Ends whatever it is doing.
void connection_drop(connection *client);

// libmicrohttpd's callbacks; `context` is the server.
void connection_notify(void *context, struct MHD_Connection *handle, void **socket_context,
                       enum MHD_ConnectionNotificationCode event);
void *request_begin(void *context, const char *target, struct MHD_Connection *handle);
enum MHD_Result request_advance(void *context, struct MHD_Connection *http, const char *url, const char *method,
                                const char *version, const char *upload, size_t *upload_size, void **request_context);
void request_end(void *context, struct MHD_Connection *http, void **request_context,
                 enum MHD_RequestTerminationCode reason);

#endif
