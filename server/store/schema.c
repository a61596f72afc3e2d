#include "base/memory.h"
#include "store/sql.h"

enum {
    SCHEMA_VERSION = 1
};

static const char *const schema[] = {
    "CREATE TABLE caves (id TEXT PRIMARY KEY, root TEXT NOT NULL, parent TEXT REFERENCES caves (id),"
    " generator INTEGER NOT NULL, edit_count INTEGER NOT NULL, change_count INTEGER NOT NULL, name TEXT,"
    " document TEXT NOT NULL)",
    "CREATE INDEX caves_by_parent ON caves (parent) WHERE parent IS NOT NULL",
    "CREATE INDEX root_caves ON caves (id) WHERE parent IS NULL",
    "CREATE TABLE worlds (name TEXT PRIMARY KEY, cave TEXT NOT NULL REFERENCES caves (id), root_cave TEXT NOT NULL)",
    "CREATE INDEX worlds_by_cave ON worlds (cave)",
    "CREATE INDEX worlds_by_root ON worlds (root_cave)",
    "CREATE TABLE edit_keys (world TEXT NOT NULL REFERENCES worlds (name) ON DELETE CASCADE, edit_key TEXT NOT NULL,"
    " cave TEXT NOT NULL, PRIMARY KEY (world, edit_key))",
    // Where store_collect goes on: the caves at which deleted worlds ended.
    "CREATE TABLE loose_ends (cave TEXT PRIMARY KEY)",
};

static void prepare_schema(store *db) {
    if (db->driver->lock_schema)
        sql_run(db, db->driver->lock_schema, NULL, 0);
    sql_run(db, "CREATE TABLE IF NOT EXISTS grotto_schema (version INTEGER NOT NULL)", NULL, 0);
    if (sql_run(db, "SELECT version FROM grotto_schema", NULL, 0) > 0) {
        long version = strtol(sql_cell(db, 0, 0), NULL, 10);
        if (version != SCHEMA_VERSION)
            sql_fail(db, problem_new(
                             500, "the store has schema version %ld, and this grottod knows only %d: use a newer one",
                             version, SCHEMA_VERSION));
        return;
    }
    for (size_t i = 0; i < COUNT_OF(schema); i++)
        sql_run(db, schema[i], NULL, 0);
    sql_number version = sql_number_of(SCHEMA_VERSION);
    SQL(db, "INSERT INTO grotto_schema VALUES ($1)", version.text);
}

problem *store_open(const char *database, const char *folder, store **opened) {
    store *db = database ? postgres_store_new(database) : sqlite_store_new(folder);
    do {
        sql_begin(db);
        prepare_schema(db);
    } while (sql_commit_or_repeat(db));
    db->opened = true;
    problem *fault = sql_take_fault(db);
    if (fault)
        store_close(db);
    *opened = fault ? NULL : db;
    return fault;
}

void store_close(store *db) {
    if (!db)
        return;
    db->driver->close(db);
    text_free(&db->cells);
    free(db->cell_starts);
    free(db);
}
