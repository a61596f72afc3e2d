// A client for grottod, on libcurl. It uses the types in grotto.h, but none of libgrotto's code.
//
// Every call blocks, and returns false with the cause in grotto_client_problem. Lost connections and busy servers are
// tried again, and nothing is delivered or applied twice. A client keeps its connection open and belongs to one thread
// at a time; a callback may not call the client that called it.
#ifndef GROTTO_CLIENT_H
#define GROTTO_CLIENT_H

#include <grotto/grotto.h>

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

// ---- Caves

typedef struct grotto_manifest {
    char id[GROTTO_ID_LENGTH + 1], root[GROTTO_ID_LENGTH + 1];
    char parent[GROTTO_ID_LENGTH + 1]; // empty unless the cave is an edited one
    int generator;
    double voxel_size, chunk_size;
    grotto_box bounds; // infinite in X and Z when endless
    grotto_poi *pois;
    size_t poi_count;
    grotto_chunk_list changed; // after an edit: the chunks of level 0 that may differ from the parent's
    size_t edit_count;         // since the root
} grotto_manifest;

// Frees what the manifest points to. A call that fails leaves nothing to free.
void grotto_manifest_free(grotto_manifest *manifest);

// Here and below, `manifest` may be NULL.
bool grotto_client_create(grotto_client *client, const void *spec, size_t size, grotto_manifest *manifest);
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

// ---- Worlds: each is a name, such as a match's, that points to the newest cave of a history of edits

bool grotto_client_start_world(grotto_client *client, const char *world, const char *id, grotto_manifest *manifest);
bool grotto_client_world(grotto_client *client, const char *world, grotto_manifest *manifest);
// Moves the world to a new cave. With a NULL key a random one is used; give one to make a second call harmless too.
bool grotto_client_edit(grotto_client *client, const char *world, grotto_edits edits, const char *idempotency_key,
                        grotto_manifest *manifest);
// Moves the world, with every edit, to the daemon's newest generator. It does nothing to one that is there already.
bool grotto_client_upgrade(grotto_client *client, const char *world, grotto_manifest *manifest);
bool grotto_client_delete_world(grotto_client *client, const char *world);

// ---- Saves: a world's spec and history as one file, of up to 1 GiB
//
// Both calls stream from the file's position, and each try starts there again. So a file that cannot seek, such as a
// pipe, gets no second try once bytes have passed.

// A failed try truncates the file at that position. To replace an older save safely, write a new file and rename it.
bool grotto_client_save(grotto_client *client, const char *world, FILE *file);
// Starts a world from a save, with the same ids. It is refused with 409 if the world is at another cave.
bool grotto_client_restore(grotto_client *client, const char *world, FILE *file, grotto_manifest *manifest);

#ifdef __cplusplus
}
#endif

#endif
