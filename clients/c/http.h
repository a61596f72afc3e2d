// One request and its answer, and when to try it again.
#pragma once

#include "target.h"
#include "upload.h"

#include <curl/curl.h>

struct grotto_client {
    CURL *curl;
    char *url; // with no slash at the end
    grotto_client_def settings;
    grotto_problem problem;

    // The last answer. Its body is here unless it went to the request's sink.
    int status, retry_after;
    uint8_t *body;
    size_t size, capacity;
};

// A request may be sent more than once, so it must be idempotent.
typedef struct gr_request {
    const char *method; // NULL for GET
    const gr_target *target;
    const char *header; // one more, as "Name: value"
    const void *body;
    size_t body_size;
    gr_upload *upload; // in place of `body`
    // Takes the body of a 200 as it arrives. If it returns false it has recorded why.
    bool (*take)(void *context, const uint8_t *bytes, size_t size);
    void *context;
    // For an answer that may be slower than `stall_seconds` allows: the try fails if it brings nothing for this long.
    int silence_seconds;
} gr_request;

// One try. True for a whole answer with a status of 2xx.
bool gr_http_try(grotto_client *client, const gr_request *request);
// After a failed try: counts it and waits, or returns false if another would not help.
bool gr_http_back_off(grotto_client *client, int *failures);
// The same after this many failures in a row, with no limit to them.
bool gr_http_wait_to_retry(grotto_client *client, int failures);
// Tries until it succeeds or gr_http_back_off says no. For requests without `take`.
bool gr_http_send(grotto_client *client, const gr_request *request);
// False if it is cancelled.
bool gr_http_pause(grotto_client *client, int64_t milliseconds);
// For `take`: whether the answer is of this media type.
bool gr_http_has_type(const grotto_client *client, const char *type);
// For `take`: adds to the client's `body`.
bool gr_http_keep(grotto_client *client, const void *bytes, size_t size);

// Whether the text can stand in a header.
bool gr_is_printable(const char *text);
