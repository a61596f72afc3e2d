// Everything under /worlds, and the lists and deletions that worlds have in common with caves.
#include "http/respond.h"
#include "http/server.h"
#include "resources/catalog.h"
#include "resources/restore.h"
#include "resources/save.h"
#include "resources/upgrade.h"
#include "resources/world.h"

#include <grotto/save.h>

void get_world(request *asked) {
    if (!asked->answer)
        asked->answer = world_read(&asked->server->service, asked->values.name, headers_accept_gzip(&asked->headers));
    if (request_await(asked, &asked->answer->job))
        respond_with_answer(asked, 200, JSON_TYPE, NO_STORE);
}

static void answer_with_new_world(request *asked) {
    if (!request_await(asked, &asked->answer->job))
        return;
    text_add(&asked->location, "/worlds/");
    text_add_escaped(&asked->location, asked->values.name);
    respond_with_answer(asked, asked->answer->created ? 201 : 200, JSON_TYPE, NO_STORE);
}

void put_world(request *asked) {
    if (!asked->answer)
        asked->answer = world_start(&asked->server->service, asked->values.name, body_take(&asked->body),
                                    headers_accept_gzip(&asked->headers));
    answer_with_new_world(asked);
}

void put_save(request *asked) {
    if (!asked->answer)
        asked->answer = restore_start(&asked->server->service, asked->values.name, body_take(&asked->body),
                                      headers_accept_gzip(&asked->headers));
    answer_with_new_world(asked);
}

void get_save(request *asked) {
    asked->bulk = true;
    if (!asked->answer)
        asked->answer = save_start(&asked->server->service, asked->values.name, headers_accept_gzip(&asked->headers));
    if (request_await(asked, &asked->answer->job))
        respond_with_answer(asked, 200, GROTTO_SAVE_MEDIA_TYPE, NO_STORE);
}

void post_upgrade(request *asked) {
    if (!asked->answer)
        asked->answer =
            upgrade_start(&asked->server->service, asked->values.name, headers_accept_gzip(&asked->headers));
    if (!request_await(asked, &asked->answer->job))
        return;
    text_format(&asked->location, "/caves/%s", asked->answer->about.text);
    respond_with_answer(asked, asked->answer->created ? 201 : 200, JSON_TYPE, NO_STORE);
}

static problem *check_idempotency_key(const char *key) {
    if (!key)
        return NULL;
    size_t size = 0;
    while (key[size] >= ' ' && key[size] <= '~')
        size++;
    if (size > 0 && size <= MAX_NAME_BYTES && !key[size])
        return NULL;
    return problem_new(400, "an Idempotency-Key must be 1 to %d printable ASCII characters", MAX_NAME_BYTES);
}

void post_edits(request *asked) {
    if (refuse(asked, check_idempotency_key(asked->headers.idempotency_key)))
        return;
    if (!asked->answer)
        asked->answer = world_edit(&asked->server->service, asked->values.name, asked->headers.idempotency_key,
                                   body_take(&asked->body), headers_accept_gzip(&asked->headers));
    if (!request_await(asked, &asked->answer->job))
        return;
    text_format(&asked->location, "/caves/%s", asked->answer->about.text);
    respond_with_answer(asked, 201, JSON_TYPE, NO_STORE);
}

void get_catalog(request *asked) {
    if (!asked->answer)
        asked->answer = catalog_list(&asked->server->service, (catalog_kind)asked->route->variant,
                                     asked->query.after_name, asked->query.limit, headers_accept_gzip(&asked->headers));
    if (request_await(asked, &asked->answer->job))
        respond_with_answer(asked, 200, JSON_TYPE, NO_STORE);
}

void delete_from_catalog(request *asked) {
    if (!asked->write)
        asked->write = catalog_delete(&asked->server->service, (catalog_kind)asked->route->variant, asked->values.name);
    if (request_await(asked, asked->write))
        respond(asked, 204, response_of_nothing(), NO_STORE);
}
