// Answers, with the headers that each kind needs. Only from inside a handler.
#ifndef GROTTOD_HTTP_RESPOND_H
#define GROTTOD_HTTP_RESPOND_H

#include "http/request.h"

#define JSON_TYPE "application/json"

typedef enum freshness {
    NO_STORE,
    REVALIDATE,
    IMMUTABLE,
} freshness;

// Adds Cache-Control, Location and CORS, sends the response and lets go of it.
void respond(request *asked, unsigned status, struct MHD_Response *response, freshness keep);
// Takes the bytes over.
struct MHD_Response *response_of_bytes(grotto_bytes bytes, const char *media_type);
struct MHD_Response *response_of_nothing(void);

typedef struct etag {
    char text[GROTTO_ID_LENGTH + 3]; // with its quotes
} etag;

// A world's is its newest cave's id. Any other is made from the answer's bytes.
etag etag_of(const answer *result);

// For a response of unknown size, which is NULL if the request is a HEAD.
void respond_with_stream(request *asked, struct MHD_Response *response, const char *media_type);
// The request's finished answer, or 304 or 204 in its place.
void respond_with_answer(request *asked, unsigned status, const char *media_type, freshness keep);
void respond_with_fault(request *asked, const problem *fault);
// Answers with the problem, frees it and returns true. Given NULL, it does nothing and returns false.
bool refuse(request *asked, problem *fault);
void respond_to_preflight(request *asked);

#endif
