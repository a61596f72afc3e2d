// A posted spec: read, planned, and only then stored, so that the store holds no cave that cannot be made.
#ifndef GROTTOD_JOBS_SUBMISSION_H
#define GROTTOD_JOBS_SUBMISSION_H

#include "jobs/body.h"
#include "jobs/plan.h"

typedef struct submission {
    job job;
    cave_id id;
    bool created;
    plan *plan; // held, so that it is still in memory for the answer

    body body;
    grotto_spec *spec;
    text canonical;
    char *name;
} submission;

submission *submission_start(service *owner, body sent);

#endif
