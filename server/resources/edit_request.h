// A request of edits, between its text and its structs. The plan gives the names of materials.
#ifndef GROTTOD_RESOURCES_EDIT_REQUEST_H
#define GROTTOD_RESOURCES_EDIT_REQUEST_H

#include "resources/plan.h"

// These take a NULL plan, for a cave of an unknown generator.
problem *edit_request_read_stored(const plan *made, const cave_record *record, const char *stored,
                                  grotto_request *request);
// These replace `out`. The first is what the store keeps, and the second what the caller sent: it has no effects.
problem *edit_request_write(const plan *made, const grotto_request *request, text *out);
problem *edit_request_write_asked(const plan *made, const grotto_request *request, text *out);

#endif
