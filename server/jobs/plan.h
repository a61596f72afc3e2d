// A root cave's plan, which all its edited descendants share.
#ifndef GROTTOD_JOBS_PLAN_H
#define GROTTOD_JOBS_PLAN_H

#include "jobs/job.h"

typedef struct plan {
    job job;
    grotto_cave *cave;
    text manifest_members; // the part of a manifest that edits do not change

    cave_id root;
    char *stored_spec;
    grotto_spec *spec;
} plan;

// The plan of a stored cave. It fails with 409 if another generator revision made the cave.
plan *plan_get(service *owner, const cave_record *record);
// The plan of a spec that may not be stored yet. Takes the spec over.
plan *plan_get_for_spec(service *owner, grotto_spec *spec);
void plan_forget(service *owner, const cave_id *root);

#endif
