// A spec as the store keeps it, on its way there.
#ifndef GROTTOD_RESOURCES_ROOT_H
#define GROTTOD_RESOURCES_ROOT_H

#include "resources/plan.h"

// Starts zeroed.
typedef struct root_cave {
    cave_record record;
    char *name; // NULL if it has none
    text canonical;
    uint32_t lifetime; // see store_add_root
    grotto_spec *spec; // until root_cave_plan
} root_cave;

// Fills in all but `spec`.
problem *root_cave_describe(root_cave *root, const grotto_spec *spec);
plan *root_cave_plan(root_cave *root, service *owner);
// It points into `root`.
store_root root_cave_stored(const root_cave *root);
void root_cave_free(root_cave *root);

#endif
