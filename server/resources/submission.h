// A posted spec: read, planned, and only then stored, so that the store holds no cave that cannot be made.
#ifndef GROTTOD_RESOURCES_SUBMISSION_H
#define GROTTOD_RESOURCES_SUBMISSION_H

#include "resources/body.h"
#include "resources/root.h"

typedef struct submission {
    job job;
    root_cave root; // only its record outlasts the work
    bool created;
    uint64_t deletions; // see cave_remember
    plan *plan;         // held, so that it is still in memory for the answer

    body body;
} submission;

// `lifetime` is in seconds, or 0 to keep it for ever.
submission *submission_start(service *owner, body sent, uint32_t lifetime);

#endif
