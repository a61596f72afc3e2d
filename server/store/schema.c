#include "store/sql.h"

#include <stdlib.h>

enum {
    SCHEMA_VERSION = 1
};

static void create_tables(store *db) {
    SQL_PLAIN(db, "CREATE TABLE caves (id TEXT PRIMARY KEY, root TEXT NOT NULL, parent TEXT REFERENCES caves (id),"
                  " generator INTEGER NOT NULL, edit_count INTEGER NOT NULL, change_count INTEGER NOT NULL,"
                  " name TEXT, document TEXT NOT NULL)");
    SQL_PLAIN(db, "CREATE INDEX caves_by_parent ON caves (parent) WHERE parent IS NOT NULL");
    SQL_PLAIN(db, "CREATE INDEX root_caves ON caves (id) WHERE parent IS NULL");
    SQL_PLAIN(db, "CREATE TABLE worlds (name TEXT PRIMARY KEY, cave TEXT NOT NULL REFERENCES caves (id),"
                  " root_cave TEXT NOT NULL)");
    SQL_PLAIN(db, "CREATE INDEX worlds_by_cave ON worlds (cave)");
    SQL_PLAIN(db, "CREATE INDEX worlds_by_root ON worlds (root_cave)");
    SQL_PLAIN(db, "CREATE TABLE edit_keys (world TEXT NOT NULL REFERENCES worlds (name) ON DELETE CASCADE,"
                  " edit_key TEXT NOT NULL, cave TEXT NOT NULL, PRIMARY KEY (world, edit_key))");
    // Where store_collect goes on: the caves at which deleted worlds ended. Each deletion adds a row of its own, since
    // a replica that is already at that cave cannot see the deletion yet.
    SQL_PLAIN(db, "CREATE TABLE loose_ends (cave TEXT NOT NULL)");
    sql_number version = sql_number_of(SCHEMA_VERSION);
    SQL(db, "INSERT INTO grotto_schema VALUES ($1)", version.text);
}

static void prepare_schema(store *db) {
    if (db->driver->lock_schema)
        SQL_PLAIN(db, db->driver->lock_schema);
    SQL_PLAIN(db, "CREATE TABLE IF NOT EXISTS grotto_schema (version INTEGER PRIMARY KEY)");
    if (SQL_PLAIN(db, "SELECT version FROM grotto_schema") == 0) {
        create_tables(db);
        return;
    }
    long version = strtol(sql_cell(db, 0, 0), NULL, 10);
    if (version != SCHEMA_VERSION)
        sql_fail(db, problem_new(500, "the store has schema version %ld, and this grottod knows only %d", version,
                                 SCHEMA_VERSION));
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
