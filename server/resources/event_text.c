#include "resources/event_text.h"

#include "common/json.h"

#include <ctype.h>
#include <inttypes.h>

enum {
    RECONNECT_MS = 1000
};

typedef struct cursor {
    char text[GROTTO_ID_LENGTH + sizeof ".4294967295.9223372036854775807"];
} cursor;

static cursor cursor_of(const world_position *at) {
    cursor made;
    snprintf(made.text, sizeof made.text, "%s.%u.%" PRId64, at->cave.id.text, at->run, at->created);
    return made;
}

// A dot and then digits. NULL if they are not there.
static const char *read_part(const char *rest, int64_t *value) {
    if (!rest || rest[0] != '.' || !isdigit((unsigned char)rest[1]))
        return NULL;
    char *end;
    *value = strtoll(rest + 1, &end, 10);
    return end;
}

bool event_id_read(const char *id, run_search *wanted) {
    *wanted = (run_search){.cave = cave_id_from(id), .run = -1};
    if (!cave_id_is_valid(wanted->cave.text))
        return false;
    const char *rest = id + GROTTO_ID_LENGTH;
    if (*rest)
        rest = read_part(read_part(rest, &wanted->run), &wanted->created);
    return rest && !*rest && wanted->run <= INT32_MAX;
}

void event_add_greeting(text *out, const world_position *at) {
    text_format(out, "retry: %d\n", RECONNECT_MS);
    if (at)
        text_format(out, "id: %s\n", cursor_of(at).text);
    text_add(out, "\n");
}

void event_add_heartbeat(text *out) {
    text_add(out, ":\n\n");
}

// Takes the JSON over. A line break would end the field, and JSON has them only between its tokens.
static void add_event(text *out, const char *name, const char *id, grotto_bytes json) {
    text_format(out, "event: %s\n", name);
    if (id)
        text_format(out, "id: %s\n", id);
    text_add(out, "data: ");
    size_t size = 0;
    for (size_t i = 0; i < json.size; i++)
        if (json.data[i] != '\n' && json.data[i] != '\r')
            json.data[size++] = json.data[i];
    text_add_bytes(out, json.data, size);
    text_add(out, "\n\n");
    grotto_bytes_free(&json);
}

void event_add_edit(text *out, const world_position *at, const text *request, grotto_chunk_list changed) {
    gr_json json = object_begin(&(gr_buffer){0});
    gr_json_string(&json, "id", at->cave.id.text);
    gr_json_string(&json, "parent", at->cave.parent.text);
    gr_json_string(&json, "cursor", cursor_of(at).text);
    gr_json_members(&json, request->data, request->size);
    gr_json_list(&json, "changed");
    for (const grotto_chunk_key *key = changed.keys; key < changed.keys + changed.count; key++)
        gr_json_numbers(&json, NULL, (double[]){key->x, key->y, key->z}, 3);
    gr_json_end(&json);
    add_event(out, "edit", at->cave.id.text, object_finish(&json));
    // A block with no data is no event, but a browser resumes by its id.
    text_format(out, "id: %s\n\n", cursor_of(at).text);
}

void event_add_reset(text *out, const cave_record *before, const world_position *at) {
    bool same_root = before && cave_id_equal(&before->root, &at->cave.root);
    gr_json json = object_begin(&(gr_buffer){0});
    gr_json_string(&json, "id", at->cave.id.text);
    gr_json_string(&json, "previous", before ? before->id.text : NULL);
    gr_json_string(&json, "reason", !before ? "unknown" : same_root ? "rewind" : "upgrade");
    gr_json_string(&json, "cursor", cursor_of(at).text);
    add_event(out, "reset", cursor_of(at).text, object_finish(&json));
}

void event_add_deleted(text *out) {
    gr_json json = object_begin(&(gr_buffer){0});
    add_event(out, "deleted", NULL, object_finish(&json));
}

void event_add_problem(text *out, const problem *fault) {
    add_event(out, "problem", NULL, problem_write(fault));
}
