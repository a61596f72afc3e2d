// Listing and deleting what the store holds.
#ifndef GROTTOD_RESOURCES_CATALOG_H
#define GROTTOD_RESOURCES_CATALOG_H

#include "resources/answer.h"

typedef enum catalog_kind {
    CATALOG_CAVES,
    CATALOG_WORLDS,
} catalog_kind;

// A page of up to `count` items, after the one with this id or name.
answer *catalog_list(service *owner, catalog_kind kind, const char *after, size_t count, bool gzip);
job *catalog_delete(service *owner, catalog_kind kind, const char *id_or_name);
// Removes, in the background, what an unfinished import wrote.
void catalog_abandon_import(service *owner, const char *lease);

#endif
