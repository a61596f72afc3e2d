#include "json.h"

#include "problem.h"

#include <stdlib.h>

bool gr_send_json(grotto_client *client, gr_request request, json_t *body) {
    char *text = json_dumps(body, JSON_COMPACT);
    json_decref(body);
    if (!text)
        return gr_problem(&client->problem, GROTTO_FAULT_ARGUMENT,
                          "The request cannot be written as JSON: a value is missing, is not a finite number, or is "
                          "not UTF-8.");
    request.body = text;
    request.body_size = strlen(text);
    const bool answered = gr_http_send(client, &request);
    free(text);
    return answered;
}

json_t *gr_load_answer(const grotto_client *client) {
    return json_loadb((const char *)client->body, client->size, 0, NULL);
}

bool gr_check_answer(grotto_client *client, bool read, const char *what) {
    if (!read && !client->problem.fault)
        gr_record_problem(&client->problem, GROTTO_FAULT_PROTOCOL, "The answer is not %s. Is the server a grottod?",
                          what);
    return read;
}

json_t *gr_pack_point(const double point[3]) {
    return json_pack("[fff]", point[0], point[1], point[2]);
}

json_t *gr_append(json_t *list, json_t *item) {
    if (json_array_append_new(list, item) == 0)
        return list;
    json_decref(list);
    return NULL;
}

bool gr_read_point(json_t *json, double point[3]) {
    return json_unpack(json, "[FFF!]", &point[0], &point[1], &point[2]) == 0;
}

bool gr_read_chunk_keys(json_t *list, grotto_chunk_key *keys) {
    for (size_t i = 0; i < json_array_size(list); i++)
        if (json_unpack(json_array_get(list, i), "[iii!]", &keys[i].x, &keys[i].y, &keys[i].z))
            return false;
    return true;
}

const char *gr_text_at(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}
