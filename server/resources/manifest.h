// A cave's manifest, as JSON.
#ifndef GROTTOD_RESOURCES_MANIFEST_H
#define GROTTOD_RESOURCES_MANIFEST_H

#include "resources/answer.h"
#include "resources/plan.h"

// `changed` may be NULL.
problem *manifest_write(const cave_record *record, const plan *made, const grotto_chunk_list *changed,
                        grotto_bytes *json);
// The same, as the body of an answer.
problem *manifest_answer(answer *into, const tools *with, const cave_record *record, const plan *made,
                         const grotto_chunk_list *changed);

#endif
