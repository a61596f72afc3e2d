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

// The request's finished answer, or 304 or 204 in its place.
void respond_with_answer(request *asked, unsigned status, const char *media_type, freshness keep);
void respond_with_fault(request *asked, const problem *fault);
// Answers with the problem, frees it and returns true. Given NULL, it does nothing and returns false.
bool refuse(request *asked, problem *fault);
void respond_to_preflight(request *asked);

#endif
