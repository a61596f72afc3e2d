// A request's body, on its way to the thread that reads it.
#ifndef GROTTOD_RESOURCES_BODY_H
#define GROTTOD_RESOURCES_BODY_H

#include "scheduler/queue.h"

#include <jansson.h>

typedef struct body {
    text content;
    FILE *file; // holds a save in place of `content`, or NULL
    bool gzipped;
} body;

// A body that may take long to read does not go before the players' chunks.
lane body_lane(const body *sent);
// Inflates it if it is gzipped, up to the limit on bodies. `content.data` is then not NULL.
problem *body_open(body *sent);
// The same, with another limit.
problem *body_open_within(body *sent, size_t limit);
// Opens and parses it. On failure the document is NULL. A parsed value takes up to a hundred times the room of its
// text, so a body with over `max_values` is first refused as too large to be `what`.
problem *body_read_json(body *sent, size_t max_values, const char *what, json_t **document);
// Moves it out of `sent`.
body body_take(body *sent);

#endif
