// Receives a request's body within the limits: a save into a temporary file, and anything else into memory.
#ifndef GROTTOD_HTTP_UPLOAD_H
#define GROTTOD_HTTP_UPLOAD_H

#include "http/request.h"

// Checks what the headers say of the body.
problem *upload_begin(request *asked);
// `asked->received` already counts these bytes.
problem *upload_add(request *asked, const char *bytes, size_t size);
// Frees what no job has taken over, and gives back the room that the body was charged.
void upload_free(request *asked);

#endif
