// What must outlive the process: specs, edits and worlds. A write is durable when its function returns.
//
// A store is one connection, and belongs to one thread at a time. Any function may fail with 500 (damaged), 503 (away)
// or 507 (full).
#ifndef GROTTOD_STORE_STORE_H
#define GROTTOD_STORE_STORE_H

#include "common/limits.h"
#include "common/problem.h"

typedef struct cave_id {
    char text[GROTTO_ID_LENGTH + 1]; // empty for none
} cave_id;

typedef struct cave_record {
    cave_id id, root, parent;
    int generator;
    uint32_t edit_count;   // since the root
    uint32_t change_count; // see MAX_HISTORY_CHANGES
} cave_record;

bool cave_id_is_valid(const char *digits);
cave_id cave_id_from(const char *digits);
bool cave_id_equal(const cave_id *a, const cave_id *b);
// The id of the cave that these canonical edits make of `parent`.
cave_id cave_id_of_child(const cave_id *parent, const char *edits);
// Whether an If-Match header admits this cave.
bool cave_id_matches(const cave_id *id, const char *if_match);

typedef struct store store;

// `database` is a PostgreSQL URL; if it is NULL, the store is an SQLite file in `folder`. An empty or older store is
// migrated, and one from a newer release is refused.
problem *store_open(const char *database, const char *folder, store **opened);
void store_close(store *db);

// ---- Caves. A root's document is its canonical spec, and another cave's is the canonical request that made it.
//
// A lifetime is the seconds without a write after which a root or a world is removed, or 0 for never. One that is
// stored again keeps the longer.

typedef struct store_root {
    const cave_record *record;
    const char *name; // may be NULL
    const char *spec;
    uint32_t lifetime;
} store_root;

problem *store_add_root(store *db, const store_root *root, bool *created);
problem *store_get_lifetime(store *db, const cave_id *root, uint32_t *lifetime);
// `document` may be NULL; the caller frees it.
problem *store_get_cave(store *db, const cave_id *id, cave_record *record, char **document);
// Visits up to `count` edited caves: this one, then its ancestors.
typedef void store_ancestor_visitor(void *context, const cave_record *record, const char *edits);
problem *store_walk_ancestors(store *db, const cave_id *id, size_t count, store_ancestor_visitor *visit, void *context);
problem *store_damaged_edits(const cave_id *id);

// The edits that make one cave.
typedef struct store_request {
    const char *edits; // canonical
    uint32_t edit_count, change_count;
} store_request;

// Works out the record without storing it. 422 past the limits on a history.
problem *store_child_of(const cave_record *parent, const store_request *request, cave_record *child);

// ---- Worlds

// The world that a request is for.
typedef struct world_target {
    char name[MAX_NAME_BYTES + 1];
    char if_match[MAX_CONDITION_BYTES + 1]; // unless it is empty, a write is a 412 if it does not admit the newest cave
    uint32_t lifetime;                      // when it is started
    char rewind_key[MAX_NAME_BYTES + 1];    // a rewind's Idempotency-Key, or empty
} world_target;

// A moment in a world's life.
typedef struct world_position {
    int64_t created; // tells the world from an earlier one of its name
    uint32_t run;    // from 0; see store/runs.h
    cave_record cave;
} world_position;

// 409 if the name is at another cave.
problem *store_add_world(store *db, const world_target *world, const cave_id *id, bool *created);
problem *store_name_taken(const char *name, const cave_id *newest);
// 412 unless the condition holds. `newest` is empty if there is no such world.
problem *store_check_condition(const world_target *world, const cave_id *newest);
problem *store_get_world(store *db, const char *name, cave_record *record);

typedef struct store_edit {
    const world_target *world;
    const char *key; // the Idempotency-Key, or NULL
    cave_id root;    // that the edits were checked against
    cave_id parent;  // that they were settled against; empty if any cave of that root will do
    store_request request;
} store_edit;

typedef enum append_outcome {
    APPEND_MADE,
    APPEND_MOVED, // nothing was written, because the world is at a cave that the edit was not prepared for
    APPEND_SEEN,  // the key made the cave before, of the request in `document`, which the caller frees
} append_outcome;

typedef struct appended {
    append_outcome outcome;
    world_position at; // only its cave, unless that was made
    char *document;
} appended;

// Makes a child of the world's newest cave and moves the world to it.
problem *store_append(store *db, const store_edit *edit, appended *result);
// Where a rewind to `to` starts: at the newest cave, which If-Match must admit; or, if its key has rewound the world
// already, where it started then.
problem *store_find_rewind_start(store *db, const world_target *world, const cave_id *to, cave_record *start);
// Moves the world back from one cave to its ancestor, unless that start is no longer `from`. `was` is the start.
problem *store_rewind(store *db, const world_target *world, const cave_id *from, const cave_record *to,
                      cave_record *was);

// ---- Lists

typedef struct store_listing {
    bool worlds;        // or else roots
    bool newest_first;  // or else in the order of their keys: a world's name, or a cave's id
    const char *prefix; // of the name
    const char *after;  // the key of the last item of the page before; empty for the first page
    int64_t after_created;
    size_t count;
} store_listing;

typedef struct store_item {
    const char *name; // NULL if a root has none
    cave_record cave;
    int64_t created, expires; // microseconds since 1970, or 0
} store_item;

typedef void store_list_visitor(void *context, const store_item *item);
problem *store_list(store *db, const store_listing *wanted, store_list_visitor *visit, void *context);

// ---- Removing. These work on a full disk too.

// 409 while a world reaches it.
problem *store_delete_cave(store *db, const cave_id *id);
// The caves that only this world reached are left for store_collect.
problem *store_delete_world(store *db, const world_target *world);

enum {
    STORE_COLLECT_BATCH = 256
};

typedef struct store_collected {
    cave_id ids[STORE_COLLECT_BATCH];
    size_t count;
    world_target world; // that store_expire removed; otherwise its name is empty
    bool finished;
} store_collected;

// Removes some of the edited caves that no world reaches. Batches are short, so other writes need not wait for all.
problem *store_collect(store *db, store_collected *collected);
// Removes one of the worlds, roots and imports that have expired. It leaves edited caves for store_collect.
problem *store_expire(store *db, store_collected *collected);

#endif
