// Every URL. api/openapi.yaml describes the same, and a test holds the two together.
#ifndef GROTTOD_HTTP_ROUTES_H
#define GROTTOD_HTTP_ROUTES_H

#include "http/access.h"

typedef struct request request;

// Called again each time that what it waited for is done, until it has answered. See request_await.
typedef void handler(request *asked);

typedef struct route {
    const char *method; // GET covers HEAD
    const char *path;
    handler *handle;
    int variant; // for a handler with several routes: a grotto_format, a document_kind or a catalog_kind
    uint32_t parameters;
    audience audience;
    bool quiet; // logged only when it fails, or with --log all
} route;

#define ANY_PARAMETERS UINT32_MAX

enum {
    MAX_ROUTES = 48
};
extern const route routes[];
extern const size_t route_count;

typedef struct path_values {
    cave_id cave;
    grotto_chunk_key chunk;
    char name[MAX_NAME_BYTES + 1]; // of a world; or the cave's id, or an image's hash
} path_values;

// `path` is still percent-encoded. `*found` is set whenever a route matches, even if its values are bad.
problem *route_find(const char *method, const char *path, const route **found, path_values *values);
// As an Allow header lists them. Empty if no route has this path.
void route_list_methods(const char *path, text *methods);

handler post_cave, get_document, get_catalog, delete_cave;
handler get_chunk, get_mesh, get_stream, post_stream, post_query, get_spots;
handler put_world, get_world, delete_world, post_edits, post_rewind, post_upgrade, get_events, get_save, put_save;
handler get_viewer_file, get_description, get_schema, get_image, get_health, get_metrics;

#endif
