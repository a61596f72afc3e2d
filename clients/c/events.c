// A world's server-sent events: blocks of "name: value" lines, each closed by an empty line.
#include "edits.h"
#include "problem.h"
#include "result.h"

enum {
    SILENCE_SECONDS = 45,
};

typedef struct feed {
    grotto_client *client; // its `body` holds the part of a block that has come
    grotto_listener listener;
    char cursor[128]; // to resume after, or empty
    bool connected, deleted;
    int failures;
} feed;

static bool remember(feed *events, const char *cursor) {
    return cursor && (size_t)snprintf(events->cursor, sizeof events->cursor, "%s", cursor) < sizeof events->cursor;
}

static bool read_edit(json_t *data, grotto_event *event, grotto_problem *problem) {
    json_t *edits = json_object_get(data, "edits"), *changed = json_object_get(data, "changed");
    event->previous = gr_text_at(data, "parent");
    event->changed.count = json_array_size(changed);
    event->changed.keys = gr_result_array(event, event->changed.count, sizeof *event->changed.keys);
    return event->previous && event->changed.keys && gr_read_chunk_keys(changed, event->changed.keys) &&
           gr_read_edits(edits, json_array_size(edits), json_object_get(data, "meta"), event, &event->request, problem);
}

static bool read_event(feed *events, json_t *data, grotto_event *event) {
    event->id = gr_text_at(data, "id");
    event->previous = gr_text_at(data, "previous");
    event->cursor = gr_text_at(data, "cursor");
    event->reason = gr_text_at(data, "reason");
    if (event->kind == GROTTO_EVENT_DELETED)
        return events->deleted = true;
    return gr_is_cave_id(event->id) && remember(events, event->cursor) &&
           (event->kind == GROTTO_EVENT_EDIT ? read_edit(data, event, &events->client->problem)
                                             : event->reason != NULL);
}

static bool deliver(feed *events, grotto_event_kind kind, const char *text) {
    grotto_client *client = events->client;
    grotto_event *event = gr_result_new(sizeof *event, &client->problem);
    if (!event)
        return false;
    *event = (grotto_event){.kind = kind, .json = text};
    json_t *data = json_loads(text, 0, NULL);
    const bool heard = gr_check_answer(client, read_event(events, data, event), "a world's events") &&
                       (events->listener.hear(events->listener.context, event) || gr_problem_stopped(&client->problem));
    json_decref(data);
    grotto_client_free(event);
    return heard;
}

static bool take_problem(grotto_problem *problem, const char *text) {
    gr_problem_refused(problem, 500, (const uint8_t *)text, strlen(text));
    if (problem->status == 409) // the store has gone back in time, and the next connection starts with a reset
        problem->fault = GROTTO_FAULT_CONNECTION;
    return false;
}

static const char *field_value(const char *line, const char *start, const char *otherwise) {
    return strncmp(line, start, strlen(start)) == 0 ? line + strlen(start) : otherwise;
}

static bool take_block(feed *events, char *block) {
    static const char *const kinds[] = {
        [GROTTO_EVENT_EDIT] = "edit", [GROTTO_EVENT_RESET] = "reset", [GROTTO_EVENT_DELETED] = "deleted"};
    const char *name = "", *id = NULL, *data = "";
    for (const char *line; (line = strsep(&block, "\n"));) {
        name = field_value(line, "event: ", name);
        id = field_value(line, "id: ", id);
        data = field_value(line, "data: ", data);
    }
    if (strcmp(name, "problem") == 0)
        return take_problem(&events->client->problem, data);
    events->connected = true;
    events->failures = 0;
    for (size_t kind = 0; kind < sizeof kinds / sizeof *kinds; kind++)
        if (strcmp(name, kinds[kind]) == 0)
            return deliver(events, (grotto_event_kind)kind, data);
    // A block that is no event may have a cursor as its id, as the first has.
    return !id || gr_check_answer(events->client, remember(events, id), "a world's events");
}

static bool take_bytes(void *context, const uint8_t *bytes, size_t size) {
    feed *events = context;
    grotto_client *client = events->client;
    if (!gr_check_answer(client, gr_http_has_type(client, "text/event-stream"), "a world's events"))
        return false;
    for (const uint8_t *end = bytes + size, *next; bytes < end; bytes = next) {
        const uint8_t *line_end = memchr(bytes, '\n', (size_t)(end - bytes));
        next = line_end ? line_end + 1 : end;
        if (!gr_http_keep(client, bytes, (size_t)(next - bytes)))
            return false;
        if (client->size < 2 || memcmp(client->body + client->size - 2, "\n\n", 2) != 0)
            continue;
        client->body[client->size - 2] = 0;
        client->size = 0;
        if (!take_block(events, (char *)client->body))
            return false;
    }
    return true;
}

// Listens on one connection. True if it heard of the world's end.
static bool try_listening(feed *events, gr_target target) {
    grotto_problem *problem = &events->client->problem;
    const char *since = *events->cursor ? events->cursor : events->listener.since;
    if (since)
        gr_target_text(&target, "since", since);
    const int silence = events->listener.silence_seconds > 0 ? events->listener.silence_seconds : SILENCE_SECONDS;
    const gr_request request = {.target = &target, .take = take_bytes, .context = events, .silence_seconds = silence};
    if (gr_http_try(events->client, &request) && !events->deleted)
        return gr_problem(problem, GROTTO_FAULT_CONNECTION, "The event stream was cut short.");
    const bool missed_the_end = events->connected && problem->status == 404;
    if (!missed_the_end && (!events->deleted || problem->fault == GROTTO_FAULT_STOPPED))
        return false;
    *problem = (grotto_problem){0};
    return events->deleted || deliver(events, GROTTO_EVENT_DELETED, "{}");
}

bool grotto_client_events(grotto_client *client, const char *world, grotto_listener listener) {
    gr_target target = gr_world_target(world);
    gr_target_add(&target, "/events");
    feed events = {.client = client, .listener = listener};
    while (!try_listening(&events, target))
        if (events.connected ? !gr_http_wait_to_retry(client, ++events.failures)
                             : !gr_http_back_off(client, &events.failures))
            return false;
    return true;
}
