// The tables, as the migrations that make them. An empty store runs them all, so there is one way to every schema.
#include "common/log.h"
#include "common/memory.h"
#include "store/sql.h"

// Released: it never changes.
static const char *const to_schema_1[] = {
    ("CREATE TABLE caves (id TEXT PRIMARY KEY, root TEXT NOT NULL, parent TEXT REFERENCES caves (id),"
     " generator INTEGER NOT NULL, edit_count INTEGER NOT NULL, change_count INTEGER NOT NULL,"
     " name TEXT, document TEXT NOT NULL)"),
    "CREATE INDEX caves_by_parent ON caves (parent) WHERE parent IS NOT NULL",
    "CREATE INDEX root_caves ON caves (id) WHERE parent IS NULL",
    "CREATE TABLE worlds (name TEXT PRIMARY KEY, cave TEXT NOT NULL REFERENCES caves (id), root_cave TEXT NOT NULL)",
    "CREATE INDEX worlds_by_cave ON worlds (cave)",
    "CREATE INDEX worlds_by_root ON worlds (root_cave)",
    ("CREATE TABLE edit_keys (world TEXT NOT NULL REFERENCES worlds (name) ON DELETE CASCADE,"
     " edit_key TEXT NOT NULL, cave TEXT NOT NULL, PRIMARY KEY (world, edit_key))"),
    // Where store_collect goes on: the caves at which deleted worlds ended. Each deletion adds a row of its own, since
    // a replica that is already at that cave cannot see the deletion yet.
    "CREATE TABLE loose_ends (cave TEXT NOT NULL)",
    NULL,
};

static const char *const to_schema_2[] = {
    // Where a world stood before each upgrade. It keeps reaching those caves, so an upgrade loses nothing.
    ("CREATE TABLE former_caves (world TEXT NOT NULL REFERENCES worlds (name) ON DELETE CASCADE,"
     " cave TEXT NOT NULL REFERENCES caves (id), PRIMARY KEY (world, cave))"),
    "CREATE INDEX former_caves_by_cave ON former_caves (cave)",
    // How far each unfinished import has come; see store/imports.h. `expires` is in seconds since 1970.
    "CREATE TABLE imports (id TEXT PRIMARY KEY, cave TEXT NOT NULL REFERENCES caves (id), expires BIGINT NOT NULL)",
    "CREATE INDEX imports_by_cave ON imports (cave)",
    NULL,
};

static const char *const *const migrations[] = {to_schema_1, to_schema_2};

// Returns the version that the store had. Both databases roll back a change of schema like any other.
static size_t migrate(store *db) {
    if (db->driver->lock_schema)
        SQL_PLAIN(db, db->driver->lock_schema);
    SQL_PLAIN(db, "CREATE TABLE IF NOT EXISTS grotto_schema (version INTEGER PRIMARY KEY)");
    size_t found = SQL_PLAIN(db, "SELECT version FROM grotto_schema") ? strtoul(sql_cell(db, 0, 0), NULL, 10) : 0;
    if (found > COUNT_OF(migrations))
        sql_fail(db, problem_new(500,
                                 "the store has schema version %zu, from a later release: this grottod knows only"
                                 " up to %zu",
                                 found, COUNT_OF(migrations)));
    if (found >= COUNT_OF(migrations))
        return found;
    for (size_t version = found; version < COUNT_OF(migrations); version++)
        for (const char *const *statement = migrations[version]; *statement; statement++)
            SQL_PLAIN(db, *statement);
    sql_number newest = sql_number_of(COUNT_OF(migrations));
    SQL_PLAIN(db, "DELETE FROM grotto_schema");
    SQL(db, "INSERT INTO grotto_schema VALUES ($1)", newest.text);
    return found;
}

problem *store_open(const char *database, const char *folder, store **opened) {
    store *db = database ? postgres_store_new(database) : sqlite_store_new(folder);
    size_t found;
    do {
        sql_begin(db);
        found = migrate(db);
    } while (sql_commit_or_repeat(db));
    db->opened = true;
    problem *fault = sql_take_fault(db);
    if (fault)
        store_close(db);
    else if (found > 0 && found < COUNT_OF(migrations))
        log_line("migrated the store from schema %zu to %zu", found, COUNT_OF(migrations));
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
