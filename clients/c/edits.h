// Requests of edits, as JSON.
#pragma once

#include "json.h"

// False after recording why. `*json` may still be NULL, as gr_send_json takes it.
bool gr_pack_edits(const grotto_edit_request *request, json_t **json, grotto_problem *problem);
// From the first `count` items of a list, and a meta or NULL. What the request points to belongs to `result`.
bool gr_read_edits(json_t *list, size_t count, const json_t *meta, void *result, grotto_edit_request *request,
                   grotto_problem *problem);
