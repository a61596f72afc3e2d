// A root cave's plan, which all its edited descendants share.
#ifndef GROTTOD_RESOURCES_PLAN_H
#define GROTTOD_RESOURCES_PLAN_H

#include "resources/service.h"

typedef struct plan {
    job job;
    grotto_cave *cave;
    grotto_bytes shared_manifest; // the part of a manifest that edits do not change

    cave_id root;
    char *stored_spec;
    grotto_spec *spec;
} plan;

// A later release that shares the store may have made caves with a later generator.
static inline bool generator_is_known(int generator) {
    return generator <= GROTTO_GENERATOR;
}

problem *plan_unknown_generator(const cave_record *record);

// The plan of a stored cave. It fails with 409 if its generator is unknown.
plan *plan_get(service *owner, const cave_record *record);
// The plan of a spec that may not be stored yet. Takes the spec over.
plan *plan_get_for_spec(service *owner, grotto_spec *spec);
void plan_forget(service *owner, const cave_id *root);
// 500 unless the text gives the root's id. The caller frees `spec` either way.
problem *plan_read_stored_spec(const cave_id *root, const char *stored, grotto_spec **spec);

#endif
