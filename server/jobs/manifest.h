// A cave's manifest, as JSON.
#ifndef GROTTOD_JOBS_MANIFEST_H
#define GROTTOD_JOBS_MANIFEST_H

#include "jobs/footprint.h"
#include "jobs/plan.h"

void manifest_write_plan_members(const grotto_cave *cave, text *json);
// `changed` may be NULL.
grotto_bytes manifest_write(const cave_record *record, const plan *made, const footprint *changed);

#endif
