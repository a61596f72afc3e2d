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
} gr_request;

// One try. True for a whole answer with a status of 2xx.
bool gr_http_try(grotto_client *client, const gr_request *request);
// After a failed try: counts it and waits, or returns false if another would not help.
bool gr_http_back_off(grotto_client *client, int *failures);
// Tries until it succeeds or gr_http_back_off says no. For requests without `take`.
bool gr_http_send(grotto_client *client, const gr_request *request);
// False if it is cancelled.
bool gr_http_pause(grotto_client *client, int64_t milliseconds);

// Whether the text can stand in a header.
bool gr_is_printable(const char *text);
