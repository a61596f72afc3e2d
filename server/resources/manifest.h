// A cave's manifest, as JSON.
#ifndef GROTTOD_RESOURCES_MANIFEST_H
#define GROTTOD_RESOURCES_MANIFEST_H

#include "history/footprint.h"
#include "resources/plan.h"

void manifest_write_plan_members(const grotto_cave *cave, text *json);
// `changed` may be NULL.
grotto_bytes manifest_write(const cave_record *record, const plan *made, const footprint *changed);

#endif
