// What must outlive the process: specs, edits and worlds. A write is durable when its function returns.
//
// A store is one connection, and belongs to one thread at a time. Any function may fail with 500 (damaged), 503 (away)
// or 507 (full).
#ifndef GROTTOD_STORE_STORE_H
#define GROTTOD_STORE_STORE_H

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

typedef struct store store;

// `database` is a PostgreSQL URL; if it is NULL, the store is an SQLite file in `folder`. An empty or older store is
// migrated, and one from a newer release is refused.
problem *store_open(const char *database, const char *folder, store **opened);
void store_close(store *db);

// ---- Caves. A root's document is its canonical spec, and another cave's is the canonical edits that made it.

// `name` may be NULL.
problem *store_add_root(store *db, const cave_id *id, int generator, const char *name, const char *spec, bool *created);
// `document` may be NULL; the caller frees it.
problem *store_get_cave(store *db, const cave_id *id, cave_record *record, char **document);
// Visits up to `count` edited caves: this one, then its ancestors.
typedef void store_ancestor_visitor(void *context, const cave_record *record, const char *edits);
problem *store_walk_ancestors(store *db, const cave_id *id, size_t count, store_ancestor_visitor *visit, void *context);
// Lists are in the order of their keys, and start after the key `after`. A root's name is NULL if it has none.
typedef void store_list_visitor(void *context, const char *name, const cave_record *record);
problem *store_list_roots(store *db, const char *after, size_t count, store_list_visitor *visit, void *context);
// 409 while a world reaches it.
problem *store_delete_cave(store *db, const cave_id *id);
problem *store_damaged_edits(const cave_id *id);

// The edits that make one cave.
typedef struct store_request {
    const char *edits; // canonical
    uint32_t edit_count, change_count;
} store_request;

// Works out the record without storing it. 422 past the limits on a history.
problem *store_child_of(const cave_record *parent, const store_request *request, cave_record *child);

// ---- Worlds

// 409 if the name is at another cave.
problem *store_add_world(store *db, const char *name, const cave_id *id, bool *created);
problem *store_name_taken(const char *name, const cave_id *newest);
problem *store_get_world(store *db, const char *name, cave_record *record);
problem *store_list_worlds(store *db, const char *after, size_t count, store_list_visitor *visit, void *context);

typedef struct store_edit {
    const char *world;
    const char *key; // the Idempotency-Key, or NULL
    cave_id root;    // that the edits were checked against
    store_request request;
} store_edit;

// Makes a child of the world's newest cave and moves the world to it. A key seen before gives the cave made then.
// If `made` has another root than the edit, as after an upgrade, nothing was written: check the edits against that one.
problem *store_append(store *db, const store_edit *edit, cave_record *made);

// The caves that only this world reached are left for store_collect.
problem *store_delete_world(store *db, const char *name);

enum {
    STORE_COLLECT_BATCH = 256
};

typedef struct store_collected {
    cave_id ids[STORE_COLLECT_BATCH];
    size_t count;
    bool finished;
} store_collected;

// Removes some of the edited caves that no world reaches. Batches are short, so other writes need not wait for all.
problem *store_collect(store *db, store_collected *collected);

#endif
