// Worlds and their edits.
#include "manifest.h"
#include "problem.h"

#include <inttypes.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>

// Frees `body`, which is NULL if it could not be made.
static bool send_json(grotto_client *client, gr_request request, json_t *body, grotto_manifest *manifest) {
    char *text = json_dumps(body, JSON_COMPACT);
    json_decref(body);
    if (!text)
        return gr_problem(&client->problem, GROTTO_FAULT_ARGUMENT,
                          "The request cannot be written as JSON: a value is missing or is not a finite number.");
    request.body = text;
    request.body_size = strlen(text);
    const bool answered = gr_fetch_manifest(client, &request, manifest);
    free(text);
    return answered;
}

bool grotto_client_start_world(grotto_client *client, const char *world, const char *id, grotto_manifest *manifest) {
    if (manifest)
        *manifest = (grotto_manifest){0};
    const gr_target target = gr_world_target(world);
    return send_json(client, (gr_request){.method = "PUT", .target = &target}, json_pack("{ss}", "cave", id), manifest);
}

bool grotto_client_world(grotto_client *client, const char *world, grotto_manifest *manifest) {
    const gr_target target = gr_world_target(world);
    return gr_fetch_manifest(client, &(gr_request){.target = &target}, manifest);
}

bool grotto_client_upgrade(grotto_client *client, const char *world, grotto_manifest *manifest) {
    gr_target target = gr_world_target(world);
    gr_target_add(&target, "/upgrade");
    return gr_fetch_manifest(client, &(gr_request){.method = "POST", .target = &target, .body = ""}, manifest);
}

bool grotto_client_delete_world(grotto_client *client, const char *world) {
    const gr_target target = gr_world_target(world);
    return gr_http_send(client, &(gr_request){.method = "DELETE", .target = &target});
}

static json_t *pack_triple(const double triple[3]) {
    return json_pack("[fff]", triple[0], triple[1], triple[2]);
}

static json_t *pack_edit(const grotto_edit *edit) {
    const char *op = edit->op == GROTTO_DIG ? "dig" : edit->op == GROTTO_FILL ? "fill" : NULL;
    switch (edit->shape) {
    case GROTTO_SPHERE:
        return json_pack("{ss ss so sf}", "op", op, "shape", "sphere", "center", pack_triple(edit->center), "radius",
                         edit->radius);
    case GROTTO_CAPSULE:
        return json_pack("{ss ss so so sf}", "op", op, "shape", "capsule", "from", pack_triple(edit->from), "to",
                         pack_triple(edit->to), "radius", edit->radius);
    case GROTTO_BOX:
        return json_pack("{ss ss so so so}", "op", op, "shape", "box", "center", pack_triple(edit->center), "size",
                         pack_triple(edit->size), "rotation", pack_triple(edit->rotation));
    }
    return NULL;
}

static json_t *pack_edits(grotto_edits edits) {
    json_t *list = json_array();
    for (size_t i = 0; i < edits.count; i++)
        if (json_array_append_new(list, pack_edit(&edits.items[i]))) {
            json_decref(list);
            return NULL;
        }
    return json_pack("{so}", "edits", list);
}

static bool write_key_header(grotto_client *client, const char *key, char *header, size_t capacity) {
    uint64_t random[2];
    if (!key && getentropy(random, sizeof random) != 0)
        return gr_problem(&client->problem, GROTTO_FAULT_ARGUMENT, "This system has no random numbers: give a key.");
    const int size =
        key ? snprintf(header, capacity, "Idempotency-Key: %s", key)
            : snprintf(header, capacity, "Idempotency-Key: %016" PRIx64 "%016" PRIx64, random[0], random[1]);
    if ((size_t)size >= capacity || !gr_is_printable(header) || (key && !key[strspn(key, " ")]))
        return gr_problem(&client->problem, GROTTO_FAULT_ARGUMENT,
                          "An idempotency key is 1 to 255 printable ASCII characters.");
    return true;
}

bool grotto_client_edit(grotto_client *client, const char *world, grotto_edits edits, const char *idempotency_key,
                        grotto_manifest *manifest) {
    if (manifest)
        *manifest = (grotto_manifest){0};
    gr_target target = gr_world_target(world);
    gr_target_add(&target, "/edits");
    char header[sizeof "Idempotency-Key: " + 255];
    return write_key_header(client, idempotency_key, header, sizeof header) &&
           send_json(client, (gr_request){.method = "POST", .target = &target, .header = header}, pack_edits(edits),
                     manifest);
}
