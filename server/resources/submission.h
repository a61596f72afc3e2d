// A posted spec: read, planned, and only then stored, so that the store holds no cave that cannot be made.
#ifndef GROTTOD_RESOURCES_SUBMISSION_H
#define GROTTOD_RESOURCES_SUBMISSION_H

#include "resources/body.h"
#include "resources/root.h"

typedef struct submission {
    job job;
    root_cave root; // only its record outlasts the work
    bool created;
    plan *plan; // held, so that it is still in memory for the answer

    body body;
} submission;

submission *submission_start(service *owner, body sent);

#endif
