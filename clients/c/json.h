// JSON to and from the daemon. A reader takes NULL, and returns false if its value is not of that form.
#pragma once

#include "http.h"

#include <jansson.h>

// Sends the request with this body, which it frees, and which is NULL if it could not be made.
bool gr_send_json(grotto_client *client, gr_request request, json_t *body);
// The last answer's body, or NULL if that is not JSON.
json_t *gr_load_answer(const grotto_client *client);
// Returns `read`. If that is false and no other cause is recorded, the answer is blamed for not being `what`.
bool gr_check_answer(grotto_client *client, bool read, const char *what);

json_t *gr_pack_point(const double point[3]);
// Takes the item over. If either is NULL, so is the list that it returns.
json_t *gr_append(json_t *list, json_t *item);

bool gr_read_point(json_t *json, double point[3]);
// From a list of [x, y, z].
bool gr_read_chunk_keys(json_t *list, grotto_chunk_key *keys);
// NULL unless it is there and is a string.
const char *gr_text_at(const json_t *object, const char *key);
