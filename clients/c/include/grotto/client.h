// A client for grottod, on libcurl. It uses libgrotto's types, but none of its code.
//
// Every call blocks, and returns false with the cause in grotto_client_problem. Lost connections and busy servers are
// tried again, and nothing is delivered or applied twice. A client keeps its connection open and belongs to one thread
// at a time; a callback may not call the client that called it.
#ifndef GROTTO_CLIENT_H
#define GROTTO_CLIENT_H

#include <grotto/digging.h>
#include <grotto/nav.h>
#include <grotto/pieces.h>

#ifdef __cplusplus
extern "C" {
#endif

// ---- Clients and their failures

// Zeros give the defaults. The strings are copied.
typedef struct grotto_client_def {
    const char *url;      // with any path that a proxy puts in front; by default http://127.0.0.1:7420
    const char *token;    // the bearer token, if the daemon has one
    int tries;            // how many failures in a row end a call; by default 9, which last about half a minute
    int retry_delay_ms;   // the pause after a first failure, which then doubles; by default 200
    int stall_seconds;    // a connection that is silent for this long has failed; by default 300
    grotto_cancel cancel; // asked at least once a second while a call waits
} grotto_client_def;

typedef enum grotto_fault {
    GROTTO_FAULT_NONE,
    GROTTO_FAULT_REFUSED,    // the server answered with an error: see `status`
    GROTTO_FAULT_CONNECTION, // it could not be reached, or the answer was cut short
    GROTTO_FAULT_PROTOCOL,   // the answer is not one of Grotto's, or the server's certificate is not trusted
    GROTTO_FAULT_ARGUMENT,
    GROTTO_FAULT_STOPPED, // by `cancel`, or by a callback that returned false
    GROTTO_FAULT_MEMORY,
    GROTTO_FAULT_FILE, // the caller's file could not be read or written
} grotto_fault;

typedef struct grotto_problem {
    grotto_fault fault;
    int status;        // HTTP, when refused
    char detail[1024]; // plain words, without control characters
    char pointer[256]; // a JSON Pointer into what was sent, or empty
    int line, column;  // from 1, in malformed JSON; otherwise 0
    int retry_after;   // the seconds that the server asked for, or 0
} grotto_problem;

typedef struct grotto_client grotto_client;

// NULL, with the cause in `problem` if that is given, for a bad URL or token.
grotto_client *grotto_client_open(const grotto_client_def *def, grotto_problem *problem);
void grotto_client_close(grotto_client *client);
// Why the last call failed.
const grotto_problem *grotto_client_problem(const grotto_client *client);
// Frees a report or answers that a client gave, with all that they point to. It takes NULL.
void grotto_client_free(void *result);

// Zeros, or NULL for the whole, give the defaults.
typedef struct grotto_write_options {
    const char *if_match; // the id of the cave that the world must be at. If it is not, the call is refused with 412
    uint32_t expires_in;  // create, start, restore: seconds without a write after which it is removed; by default never
    // Edit, rewind. By default a random one is used for the call's tries; give one to make a second call harmless too.
    const char *idempotency_key;
    bool report; // edit: fills in the manifest's `report`
} grotto_write_options;

// ---- Caves

// Where your own geometry joins the cave at one POI.
typedef struct grotto_joins {
    grotto_piece_info piece; // zeros unless it is a piece
    grotto_door *doors;      // `piece.door_count` of them
    bool has_opening;
    grotto_door opening;
} grotto_joins;

typedef struct grotto_manifest {
    char id[GROTTO_ID_LENGTH + 1], root[GROTTO_ID_LENGTH + 1];
    char parent[GROTTO_ID_LENGTH + 1]; // empty unless the cave is an edited one
    int generator;
    double voxel_size, chunk_size;
    grotto_box bounds; // infinite in X and Z when endless
    grotto_poi *pois;
    size_t poi_count;
    grotto_chunk_list changed; // after an edit or a rewind: the chunks of level 0 that may differ from before
    size_t edit_count;         // since the root
    grotto_report *report;     // after an edit that asked for it; otherwise NULL
    grotto_joins *joins;       // one for each POI
} grotto_manifest;

// Frees what the manifest points to. A call that fails leaves nothing to free.
void grotto_manifest_free(grotto_manifest *manifest);

// Here and below, `manifest` may be NULL.
bool grotto_client_create(grotto_client *client, const void *spec, size_t size, grotto_manifest *manifest);
bool grotto_client_create_with(grotto_client *client, const void *spec, size_t size,
                               const grotto_write_options *options, grotto_manifest *manifest);
bool grotto_client_manifest(grotto_client *client, const char *id, grotto_manifest *manifest);
bool grotto_client_delete(grotto_client *client, const char *id);

// ---- Files

typedef struct grotto_sink {
    bool (*write)(void *context, const void *bytes, size_t size); // false stops the call
    // Optional, for meshes: the chunks built so far. With it, the client polls instead of waiting on one request.
    void (*progress)(void *context, uint64_t done, uint64_t total);
    void *context;
} grotto_sink;

// One GLB, glTF or OBJ file. Nothing is written if there is no geometry. Here and below, a NULL selection is the whole
// cave, a NULL output is a plain GLB, and an output's `layers` may be 0 for the default ones.
bool grotto_client_mesh(grotto_client *client, const char *id, const grotto_selection *selection,
                        const grotto_output *output, grotto_sink sink);
bool grotto_client_graph(grotto_client *client, const char *id, const grotto_selection *selection, grotto_sink json);
bool grotto_client_map(grotto_client *client, const char *id, const grotto_selection *selection, grotto_sink svg);
// materials.json, and the PNG that it or a chunk names as .../textures/HASH.png. Each comes in one write.
bool grotto_client_materials(grotto_client *client, const char *id, grotto_sink json);
bool grotto_client_image(grotto_client *client, const char *hash, grotto_sink png);
// Any other document, by its escaped path and query: "/caves/ID/spec?resolved=true". It comes in one write.
bool grotto_client_get(grotto_client *client, const char *target, grotto_sink sink);

// ---- Chunks

typedef struct grotto_receiver {
    // The bytes are inflated, and last until it returns. False stops the call.
    bool (*receive)(void *context, grotto_chunk_key key, const grotto_chunk *chunk);
    void *context;
} grotto_receiver;

// One chunk in any format, from a URL that HTTP caches may keep.
bool grotto_client_chunk(grotto_client *client, const char *id, grotto_chunk_key key, const grotto_output *output,
                         grotto_receiver receiver);
// The selected chunks that have geometry, as GLB. A stream that is cut resumes where it stopped.
bool grotto_client_stream(grotto_client *client, const char *id, const grotto_selection *selection,
                          const grotto_output *output, grotto_receiver receiver);
// The same for listed chunks, in their order and with the empty ones.
bool grotto_client_stream_list(grotto_client *client, const char *id, grotto_chunk_list chunks,
                               const grotto_output *output, grotto_receiver receiver);

// ---- Queries, which see the cave's edits and agree with its level 0 shell

typedef struct grotto_questions {
    const double (*points)[3];
    size_t point_count;
    const grotto_ray *rays;
    size_t ray_count;
    const grotto_path_def *paths;
    size_t path_count;
} grotto_questions;

// One for each question, in order.
typedef struct grotto_answers {
    const grotto_point *points;
    const grotto_hit *rays;
    const grotto_path *paths;
} grotto_answers;

// Free the answers with grotto_client_free. They are NULL after a failure.
bool grotto_client_query(grotto_client *client, const char *id, const grotto_questions *questions,
                         grotto_answers **answers);
// `spots` has room for `def->count`. `*found` is less than that only if there is no place for another.
bool grotto_client_spots(grotto_client *client, const char *id, const grotto_spots_def *def, grotto_spot *spots,
                         size_t *found);

// ---- Edits and reports

// The edits of one call.
typedef struct grotto_edit_request {
    grotto_edits edits;
    // NULL, or for each edit the name of its material or NULL. A client has no spec to number them by, so an edit's own
    // `material` is always 0.
    const char *const *materials;
    const char *meta; // any JSON text, such as who dug, or NULL. It comes back in the history and the events
} grotto_edit_request;

// Every request since the root, in order, each with the id of the cave that it made. Here and below, what a callback
// is given lasts until it returns, and false stops the call.
bool grotto_client_history(grotto_client *client, const char *id,
                           bool (*visit)(void *context, const char *id, const grotto_edit_request *request),
                           void *context);
// What the request that made a cave did. Free it with grotto_client_free. It is NULL after a failure.
bool grotto_client_report(grotto_client *client, const char *id, grotto_report **report);

// ---- Worlds: each is a name, such as a match's, that points to the newest cave of a history of edits

bool grotto_client_start_world(grotto_client *client, const char *world, const char *id, grotto_manifest *manifest);
bool grotto_client_start_world_with(grotto_client *client, const char *world, const char *id,
                                    const grotto_write_options *options, grotto_manifest *manifest);
bool grotto_client_world(grotto_client *client, const char *world, grotto_manifest *manifest);
// Moves the world to a new cave. The key may be NULL.
bool grotto_client_edit(grotto_client *client, const char *world, grotto_edits edits, const char *idempotency_key,
                        grotto_manifest *manifest);
bool grotto_client_edit_with(grotto_client *client, const char *world, const grotto_edit_request *request,
                             const grotto_write_options *options, grotto_manifest *manifest);
// Moves the world back. It is refused with 409 if the cave is not an ancestor of the newest.
bool grotto_client_rewind(grotto_client *client, const char *world, const char *id, const grotto_write_options *options,
                          grotto_manifest *manifest);
// Moves the world, with every edit, to the daemon's newest generator. It does nothing to one that is there already.
bool grotto_client_upgrade(grotto_client *client, const char *world, const grotto_write_options *options,
                           grotto_manifest *manifest);
bool grotto_client_delete_world(grotto_client *client, const char *world);
bool grotto_client_delete_world_with(grotto_client *client, const char *world, const grotto_write_options *options);

// ---- A world's events

typedef enum grotto_event_kind {
    GROTTO_EVENT_EDIT,    // fetch `changed` under `id`
    GROTTO_EVENT_RESET,   // after a rewind, fetch what /caves/PREVIOUS/changes?since=ID lists; otherwise load `id` anew
    GROTTO_EVENT_DELETED, // the last
} grotto_event_kind;

// What does not apply to its kind is NULL or empty.
typedef struct grotto_event {
    grotto_event_kind kind;
    const char *id;       // of the cave that the world is now at
    const char *previous; // of the one that it was at; NULL if the reason is "unknown"
    const char *cursor;   // stands for exactly this moment, which an id does not once the world has been rewound
    const char *reason;   // of a reset: "rewind", "upgrade", or "unknown" if the listener's place is not in this world
    grotto_edit_request request;
    grotto_chunk_list changed;
    const char *json; // its data as it was sent: an object, on one line
} grotto_event;

typedef struct grotto_listener {
    bool (*hear)(void *context, const grotto_event *event);
    void *context;
    // The id of a cave or the cursor of an event, to start after. To miss nothing, give the id of the cave that you
    // have. With NULL they start when the daemon answers.
    const char *since;
    int silence_seconds; // a connection that is silent for this long is replaced; by default 45, or three heartbeats
} grotto_listener;

// Gives what happens to a world, in order and each once, and returns true when it is deleted. Once connected it
// reconnects for as long as it takes, whatever `tries` is; `cancel` stops it.
bool grotto_client_events(grotto_client *client, const char *world, grotto_listener listener);

// ---- Lists

typedef struct grotto_listed {
    const char *name;      // NULL for a cave that has none
    const char *id, *root; // of the cave, or of the world's newest
    int generator;
    size_t edit_count;
    const char *created; // RFC 3339; NULL if 0.1.0 stored it
    const char *expires; // NULL if it is kept for ever
} grotto_listed;

typedef struct grotto_lister {
    bool (*visit)(void *context, const grotto_listed *item);
    void *context;
    const char *prefix; // of the name, or NULL
    bool newest_first;  // otherwise by a cave's id or a world's name
} grotto_lister;

// The unedited ones.
bool grotto_client_list_caves(grotto_client *client, grotto_lister lister);
bool grotto_client_list_worlds(grotto_client *client, grotto_lister lister);

// ---- Saves: a world's spec and history as one file, of up to 1 GiB
//
// Both calls stream from the file's position, and each try starts there again. So a file that cannot seek, such as a
// pipe, gets no second try once bytes have passed.

// A failed try truncates the file at that position. To replace an older save safely, write a new file and rename it.
bool grotto_client_save(grotto_client *client, const char *world, FILE *file);
// Starts a world from a save, with the same ids. It is refused with 409 if the world is at another cave.
bool grotto_client_restore(grotto_client *client, const char *world, FILE *file, const grotto_write_options *options,
                           grotto_manifest *manifest);

#ifdef __cplusplus
}
#endif

#endif
