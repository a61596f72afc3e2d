// The tables, as the migrations that make them. An empty store runs them all, so there is one way to every schema.
#include "common/log.h"
#include "common/memory.h"
#include "store/sql.h"

static const char *const first_tables[] = {
    "CREATE TABLE IF NOT EXISTS grotto_schema (version INTEGER PRIMARY KEY)",
    ("CREATE TABLE grotto_caves (id TEXT PRIMARY KEY, root TEXT NOT NULL, parent TEXT REFERENCES grotto_caves (id),"
     " generator INTEGER NOT NULL, edit_count INTEGER NOT NULL, change_count INTEGER NOT NULL,"
     " name TEXT, document TEXT NOT NULL)"),
    "CREATE INDEX grotto_caves_by_parent ON grotto_caves (parent) WHERE parent IS NOT NULL",
    "CREATE INDEX grotto_root_caves ON grotto_caves (id) WHERE parent IS NULL",
    ("CREATE TABLE grotto_worlds (name TEXT PRIMARY KEY, cave TEXT NOT NULL REFERENCES grotto_caves (id),"
     " root_cave TEXT NOT NULL)"),
    "CREATE INDEX grotto_worlds_by_cave ON grotto_worlds (cave)",
    "CREATE INDEX grotto_worlds_by_root ON grotto_worlds (root_cave)",
    ("CREATE TABLE grotto_edit_keys (world TEXT NOT NULL REFERENCES grotto_worlds (name) ON DELETE CASCADE,"
     " edit_key TEXT NOT NULL, cave TEXT NOT NULL, PRIMARY KEY (world, edit_key))"),
    // Where store_collect goes on: the caves at which deleted worlds ended. Each deletion adds a row of its own, since
    // a replica that is already at that cave cannot see the deletion yet.
    "CREATE TABLE grotto_loose_ends (cave TEXT NOT NULL)",
    NULL,
};

// Schema 1 has those tables without their prefix, so it could not share a database with a game's own `worlds`.
static const char *const prefix_schema_1[] = {
    "ALTER TABLE caves RENAME TO grotto_caves",
    "ALTER TABLE worlds RENAME TO grotto_worlds",
    "ALTER TABLE edit_keys RENAME TO grotto_edit_keys",
    "ALTER TABLE loose_ends RENAME TO grotto_loose_ends",
    NULL,
};

// Times are microseconds since 1970, and `created` is 0 where it is not known. A `lifetime` is in microseconds too, and
// NULL for what is kept for ever. A root that was found reached when it expired has a lifetime and no `expires`.
static const char *const to_schema_2[] = {
    "ALTER TABLE grotto_caves ADD COLUMN created BIGINT NOT NULL DEFAULT 0",
    "ALTER TABLE grotto_caves ADD COLUMN lifetime BIGINT",
    "ALTER TABLE grotto_caves ADD COLUMN expires BIGINT",
    "CREATE INDEX grotto_roots_by_age ON grotto_caves (created, id) WHERE parent IS NULL",
    "CREATE INDEX grotto_roots_by_expiry ON grotto_caves (expires) WHERE expires IS NOT NULL",
    "ALTER TABLE grotto_worlds ADD COLUMN created BIGINT NOT NULL DEFAULT 0",
    "ALTER TABLE grotto_worlds ADD COLUMN lifetime BIGINT",
    "ALTER TABLE grotto_worlds ADD COLUMN expires BIGINT",
    "CREATE INDEX grotto_worlds_by_age ON grotto_worlds (created, name)",
    "CREATE INDEX grotto_worlds_by_expiry ON grotto_worlds (expires) WHERE expires IS NOT NULL",
    // See store/runs.h. A world's row has its last run, and each earlier one has a row here.
    "ALTER TABLE grotto_worlds ADD COLUMN run INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE grotto_worlds ADD COLUMN start_count INTEGER NOT NULL DEFAULT -1",
    ("CREATE TABLE grotto_runs (world TEXT NOT NULL REFERENCES grotto_worlds (name) ON DELETE CASCADE,"
     " run INTEGER NOT NULL, start_count INTEGER NOT NULL, end_count INTEGER NOT NULL,"
     " cave TEXT NOT NULL REFERENCES grotto_caves (id), next_start TEXT NOT NULL, PRIMARY KEY (world, run))"),
    "CREATE INDEX grotto_runs_by_cave ON grotto_runs (cave)",
    ("CREATE TABLE grotto_rewind_keys (world TEXT NOT NULL REFERENCES grotto_worlds (name) ON DELETE CASCADE,"
     " rewind_key TEXT NOT NULL, from_cave TEXT NOT NULL, to_cave TEXT NOT NULL, PRIMARY KEY (world, rewind_key))"),
    // See store_get_last_words.
    ("CREATE TABLE grotto_last_words (world TEXT NOT NULL, created BIGINT NOT NULL, run INTEGER NOT NULL,"
     " id TEXT NOT NULL, root TEXT NOT NULL, parent TEXT NOT NULL, generator INTEGER NOT NULL,"
     " edit_count INTEGER NOT NULL, change_count INTEGER NOT NULL, document TEXT NOT NULL, expires BIGINT NOT NULL)"),
    "CREATE INDEX grotto_last_words_by_world ON grotto_last_words (world)",
    // How far each unfinished import has come; see store/imports.h.
    ("CREATE TABLE grotto_imports (id TEXT PRIMARY KEY, cave TEXT NOT NULL REFERENCES grotto_caves (id),"
     " expires BIGINT NOT NULL)"),
    "CREATE INDEX grotto_imports_by_cave ON grotto_imports (cave)",
    // See store/news.h.
    "CREATE TABLE grotto_deletions (bucket INTEGER PRIMARY KEY, total BIGINT NOT NULL)",
    NULL,
};

static const char *const *const migrations[] = {first_tables, to_schema_2};

// 0 for an empty store. It only reads, so a role that may not change the schema can start on a finished one.
static size_t read_version(store *db) {
    if (!SQL_PLAIN(db, db->driver->find_schema) || !SQL_PLAIN(db, "SELECT version FROM grotto_schema"))
        return 0;
    size_t version = strtoul(sql_cell(db, 0, 0), NULL, 10);
    if (version > COUNT_OF(migrations))
        sql_fail(db, problem_new(500,
                                 "the store has schema version %zu, from a later release: this grottod knows only"
                                 " up to %zu",
                                 version, COUNT_OF(migrations)));
    return version;
}

static void run_all(store *db, const char *const *statements) {
    for (; *statements; statements++)
        SQL_PLAIN(db, *statements);
}

// Returns the version that the store had. Both databases roll back a change of schema like any other.
static size_t migrate(store *db) {
    if (db->driver->lock_schema)
        SQL_PLAIN(db, db->driver->lock_schema);
    size_t found = read_version(db); // another daemon may have had the lock first
    if (found >= COUNT_OF(migrations))
        return found;
    if (found == 1)
        run_all(db, prefix_schema_1);
    for (size_t version = found; version < COUNT_OF(migrations); version++)
        run_all(db, migrations[version]);
    sql_number newest = sql_number_of(COUNT_OF(migrations));
    SQL_PLAIN(db, "DELETE FROM grotto_schema");
    SQL(db, "INSERT INTO grotto_schema VALUES ($1)", newest.text);
    return found;
}

problem *store_open(const char *database, const char *folder, store **opened) {
    store *db = database ? postgres_store_new(database) : sqlite_store_new(folder);
    size_t found = read_version(db);
    db->migrating = found < COUNT_OF(migrations);
    for (bool again = db->migrating; again; again = sql_commit_or_repeat(db)) {
        sql_begin(db);
        found = migrate(db);
    }
    db->migrating = false;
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
