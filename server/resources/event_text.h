// A world's events, in the format of server-sent events. The same event always has the same bytes.
#ifndef GROTTOD_RESOURCES_EVENT_TEXT_H
#define GROTTOD_RESOURCES_EVENT_TEXT_H

#include "store/runs.h"

// A cursor is CAVE.RUN.CREATED. A cave's id alone may stand for several moments, since a world can be rewound, and its
// name can be used again.
bool event_id_read(const char *id, run_search *wanted);

// What a stream starts with: the cursor of where it does. `at` is NULL if a reset follows.
void event_add_greeting(text *out, const world_position *at);
void event_add_heartbeat(text *out);

// `request` made `at->cave`, and is from edit_request_write_asked.
void event_add_edit(text *out, const world_position *at, const text *request, grotto_chunk_list changed);
// `before` is NULL if the listener's place is not in this world.
void event_add_reset(text *out, const cave_record *before, const world_position *at);
void event_add_deleted(text *out);
void event_add_problem(text *out, const problem *fault);

#endif
