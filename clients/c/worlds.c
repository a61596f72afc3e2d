// Starting, changing and deleting worlds.
#include "edits.h"
#include "manifest.h"
#include "problem.h"

#include <inttypes.h>
#include <string.h>
#include <sys/random.h>

static gr_target write_target(const char *world, const char *action, const grotto_write_options *options) {
    gr_target target = gr_world_target(world);
    gr_target_add(&target, "%s", action);
    gr_target_write(&target, options);
    return target;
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

// Frees `body`. All its tries have one key, so it is applied once.
static bool post_once(grotto_client *client, const char *world, const char *action, json_t *body,
                      const grotto_write_options *options) {
    const gr_target target = write_target(world, action, options);
    char header[sizeof "Idempotency-Key: " + 255];
    if (write_key_header(client, options ? options->idempotency_key : NULL, header, sizeof header))
        return gr_send_json(client, (gr_request){.method = "POST", .target = &target, .header = header}, body);
    json_decref(body);
    return false;
}

bool grotto_client_start_world(grotto_client *client, const char *world, const char *id, grotto_manifest *manifest) {
    return grotto_client_start_world_with(client, world, id, NULL, manifest);
}

bool grotto_client_start_world_with(grotto_client *client, const char *world, const char *id,
                                    const grotto_write_options *options, grotto_manifest *manifest) {
    const gr_target target = write_target(world, "", options);
    const gr_request request = {.method = "PUT", .target = &target};
    return gr_take_manifest(client, gr_send_json(client, request, json_pack("{ss}", "cave", id)), manifest);
}

bool grotto_client_world(grotto_client *client, const char *world, grotto_manifest *manifest) {
    const gr_target target = gr_world_target(world);
    return gr_take_manifest(client, gr_http_send(client, &(gr_request){.target = &target}), manifest);
}

bool grotto_client_edit(grotto_client *client, const char *world, grotto_edits edits, const char *idempotency_key,
                        grotto_manifest *manifest) {
    return grotto_client_edit_with(client, world, &(grotto_edit_request){.edits = edits},
                                   &(grotto_write_options){.idempotency_key = idempotency_key}, manifest);
}

bool grotto_client_edit_with(grotto_client *client, const char *world, const grotto_edit_request *request,
                             const grotto_write_options *options, grotto_manifest *manifest) {
    json_t *body = NULL;
    const bool answered =
        gr_pack_edits(request, &body, &client->problem) && post_once(client, world, "/edits", body, options);
    return gr_take_manifest(client, answered, manifest);
}

bool grotto_client_rewind(grotto_client *client, const char *world, const char *id, const grotto_write_options *options,
                          grotto_manifest *manifest) {
    return gr_take_manifest(client, post_once(client, world, "/rewind", json_pack("{ss}", "cave", id), options),
                            manifest);
}

bool grotto_client_upgrade(grotto_client *client, const char *world, const grotto_write_options *options,
                           grotto_manifest *manifest) {
    const gr_target target = write_target(world, "/upgrade", options);
    const gr_request request = {.method = "POST", .target = &target, .body = ""};
    return gr_take_manifest(client, gr_http_send(client, &request), manifest);
}

bool grotto_client_delete_world(grotto_client *client, const char *world) {
    return grotto_client_delete_world_with(client, world, NULL);
}

bool grotto_client_delete_world_with(grotto_client *client, const char *world, const grotto_write_options *options) {
    const gr_target target = write_target(world, "", options);
    return gr_http_send(client, &(gr_request){.method = "DELETE", .target = &target});
}
