// Caves, their documents and their meshes.
#include "json.h"
#include "manifest.h"
#include "problem.h"

enum {
    SHORTEST_POLL_MS = 100,
};

bool grotto_client_create(grotto_client *client, const void *spec, size_t size, grotto_manifest *manifest) {
    return grotto_client_create_with(client, spec, size, NULL, manifest);
}

bool grotto_client_create_with(grotto_client *client, const void *spec, size_t size,
                               const grotto_write_options *options, grotto_manifest *manifest) {
    gr_target target = {0};
    gr_target_add(&target, "/caves");
    gr_target_write(&target, options);
    const gr_request request = {.method = "POST", .target = &target, .body = size ? spec : "", .body_size = size};
    return gr_take_manifest(client, gr_http_send(client, &request), manifest);
}

bool grotto_client_manifest(grotto_client *client, const char *id, grotto_manifest *manifest) {
    const gr_target target = gr_cave_target(id);
    return gr_take_manifest(client, gr_http_send(client, &(gr_request){.target = &target}), manifest);
}

bool grotto_client_delete(grotto_client *client, const char *id) {
    const gr_target target = gr_cave_target(id);
    return gr_http_send(client, &(gr_request){.method = "DELETE", .target = &target});
}

// A document may differ from one try to the next, so the sink gets it only once it is whole.
static bool fetch_document(grotto_client *client, const gr_target *target, grotto_sink sink) {
    return gr_http_send(client, &(gr_request){.target = target}) &&
           (!client->size || sink.write(sink.context, client->body, client->size) ||
            gr_problem_stopped(&client->problem));
}

bool grotto_client_get(grotto_client *client, const char *target, grotto_sink sink) {
    const gr_target checked = gr_escaped_target(target);
    return fetch_document(client, &checked, sink);
}

static bool fetch_part(grotto_client *client, const char *id, const char *name, const grotto_selection *selection,
                       grotto_sink sink) {
    gr_target target = gr_cave_target(id);
    gr_target_add(&target, "/%s", name);
    gr_target_extent(&target, selection);
    return fetch_document(client, &target, sink);
}

bool grotto_client_graph(grotto_client *client, const char *id, const grotto_selection *selection, grotto_sink json) {
    return fetch_part(client, id, "graph", selection, json);
}

bool grotto_client_map(grotto_client *client, const char *id, const grotto_selection *selection, grotto_sink svg) {
    return fetch_part(client, id, "map.svg", selection, svg);
}

bool grotto_client_materials(grotto_client *client, const char *id, grotto_sink json) {
    return fetch_part(client, id, "materials.json", NULL, json);
}

bool grotto_client_image(grotto_client *client, const char *hash, grotto_sink png) {
    const gr_target target = gr_image_target(hash);
    return fetch_document(client, &target, png);
}

typedef struct download {
    grotto_client *client;
    grotto_sink sink;
    uint64_t received; // in this try
    uint64_t written;
} download;

// A mesh's bytes never change, so a second try skips what the first one delivered.
static bool take_mesh(void *context, const uint8_t *bytes, size_t size) {
    download *mesh = context;
    mesh->received += size;
    if (mesh->received <= mesh->written)
        return true;
    const size_t fresh = (size_t)(mesh->received - mesh->written);
    mesh->written = mesh->received;
    return mesh->sink.write(mesh->sink.context, bytes + size - fresh, fresh) ||
           gr_problem_stopped(&mesh->client->problem);
}

static bool report_and_wait(grotto_client *client, grotto_sink sink) {
    json_t *json = gr_load_answer(client);
    json_int_t done = 0, total = 0;
    const bool valid = json_unpack(json, "{s:I s:I}", "done", &done, "total", &total) == 0 && done >= 0 && total >= 0;
    json_decref(json);
    if (!valid)
        return gr_problem(&client->problem, GROTTO_FAULT_PROTOCOL, "The server answered 202 without its progress.");
    if (sink.progress)
        sink.progress(sink.context, (uint64_t)done, (uint64_t)total);
    return gr_http_pause(client, client->retry_after ? (int64_t)client->retry_after * 1000 : SHORTEST_POLL_MS);
}

bool grotto_client_mesh(grotto_client *client, const char *id, const grotto_selection *selection,
                        const grotto_output *output, grotto_sink sink) {
    gr_target target = gr_cave_target(id);
    gr_target_add(&target, "/mesh");
    gr_target_extension(&target, output);
    gr_target_output(&target, output);
    gr_target_selection(&target, selection);
    download mesh = {.client = client, .sink = sink};
    const gr_request request = {.target = &target,
                                .header = sink.progress ? "Prefer: respond-async" : NULL,
                                .take = take_mesh,
                                .context = &mesh};
    for (int failures = 0;; mesh.received = 0) {
        if (!gr_http_try(client, &request)) {
            if (!gr_http_back_off(client, &failures))
                return false;
        } else if (client->status != 202) {
            return true;
        } else if (!report_and_wait(client, sink)) {
            return false;
        }
    }
}
