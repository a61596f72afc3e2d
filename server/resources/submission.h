// A posted spec: read, planned, and only then stored, so that the store holds no cave that cannot be made.
#ifndef GROTTOD_RESOURCES_SUBMISSION_H
#define GROTTOD_RESOURCES_SUBMISSION_H

#include "resources/body.h"
#include "resources/plan.h"

typedef struct submission {
    job job;
    cave_id id;
    int generator;
    bool created;
    plan *plan; // held, so that it is still in memory for the answer

    body body;
    grotto_spec *spec;
    text canonical;
    char *name;
} submission;

submission *submission_start(service *owner, body sent);

#endif
