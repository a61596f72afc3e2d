// What comes in pages: caves, worlds and a cave's history.
#include "edits.h"
#include "problem.h"
#include "result.h"

static bool read_pages(grotto_client *client, gr_target target, bool (*read)(void *context, json_t *page),
                       void *context) {
    for (bool more = true; more;) {
        if (!gr_http_send(client, &(gr_request){.target = &target}))
            return false;
        json_t *page = gr_load_answer(client);
        const bool taken = json_object_get(page, "next") && read(context, page);
        const char *next = gr_text_at(page, "next");
        if ((more = next != NULL))
            target = gr_escaped_target(next);
        json_decref(page);
        if (!gr_check_answer(client, taken, "a page of a list"))
            return false;
    }
    return true;
}

typedef struct catalog {
    grotto_client *client;
    const char *name, *id_key, *root_key;
    grotto_lister lister;
} catalog;

static bool read_catalog_page(void *context, json_t *page) {
    const catalog *list = context;
    const json_t *items = json_object_get(page, list->name);
    for (size_t i = 0; i < json_array_size(items); i++) {
        const json_t *json = json_array_get(items, i);
        const grotto_listed item = {
            .name = gr_text_at(json, "name"),
            .id = gr_text_at(json, list->id_key),
            .root = gr_text_at(json, list->root_key),
            .generator = (int)json_integer_value(json_object_get(json, "generator")),
            .edit_count = (size_t)json_integer_value(json_object_get(json, "edit_count")),
            .created = gr_text_at(json, "created"),
            .expires = gr_text_at(json, "expires"),
        };
        if (!gr_is_cave_id(item.id) || !gr_is_cave_id(item.root))
            return false;
        if (!list->lister.visit(list->lister.context, &item))
            return gr_problem_stopped(&list->client->problem);
    }
    return json_is_array(items);
}

static bool read_catalog(catalog list) {
    gr_target target = {0};
    gr_target_add(&target, "/%s", list.name);
    if (list.lister.newest_first)
        gr_target_text(&target, "order", "newest");
    if (list.lister.prefix)
        gr_target_text(&target, "prefix", list.lister.prefix);
    return read_pages(list.client, target, read_catalog_page, &list);
}

bool grotto_client_list_caves(grotto_client *client, grotto_lister lister) {
    return read_catalog((catalog){client, "caves", "id", "id", lister});
}

bool grotto_client_list_worlds(grotto_client *client, grotto_lister lister) {
    return read_catalog((catalog){client, "worlds", "cave", "root", lister});
}

typedef struct history {
    grotto_client *client;
    bool (*visit)(void *context, const char *id, const grotto_edit_request *request);
    void *context;
    json_t *edits; // that have come, and are not yet visited
} history;

static bool visit_request(history *past, const json_t *json, size_t count) {
    grotto_problem *problem = &past->client->problem;
    const char *id = gr_text_at(json, "id");
    grotto_edit_request *request = gr_result_new(sizeof *request, problem);
    const bool visited = request && gr_is_cave_id(id) &&
                         gr_read_edits(past->edits, count, json_object_get(json, "meta"), request, request, problem) &&
                         (past->visit(past->context, id, request) || gr_problem_stopped(problem));
    grotto_client_free(request);
    while (count > 0)
        json_array_remove(past->edits, --count);
    return visited;
}

// A request that goes on into the next page is listed there again.
static bool read_history_page(void *context, json_t *page) {
    history *past = context;
    const json_t *requests = json_object_get(page, "requests");
    if (json_array_extend(past->edits, json_object_get(page, "edits")))
        return false;
    for (size_t i = 0; i < json_array_size(requests); i++) {
        const json_t *request = json_array_get(requests, i);
        const size_t count = (size_t)json_integer_value(json_object_get(request, "count"));
        if (count <= json_array_size(past->edits) && !visit_request(past, request, count))
            return false;
    }
    return json_is_array(requests);
}

bool grotto_client_history(grotto_client *client, const char *id,
                           bool (*visit)(void *context, const char *id, const grotto_edit_request *request),
                           void *context) {
    gr_target target = gr_cave_target(id);
    gr_target_add(&target, "/edits");
    history past = {client, visit, context, json_array()};
    const bool read =
        past.edits ? read_pages(client, target, read_history_page, &past) : gr_problem_no_memory(&client->problem);
    json_decref(past.edits);
    return read;
}
