// Starting, reading and editing a world. Each answers with a manifest, and none needs the world's history in memory.
#ifndef GROTTOD_RESOURCES_WORLD_H
#define GROTTOD_RESOURCES_WORLD_H

#include "resources/answer.h"
#include "resources/body.h"

answer *world_read(service *owner, const char *name, bool gzip);
// The body is {"cave": ID}.
answer *world_start(service *owner, const char *name, body sent, bool gzip);
// `key` is the Idempotency-Key, or NULL.
answer *world_edit(service *owner, const char *name, const char *key, body sent, bool gzip);

#endif
