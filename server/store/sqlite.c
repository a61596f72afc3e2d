// The embedded store: one file in the data folder, in WAL mode, synced at every commit.
#include "common/memory.h"
#include "store/reserve.h"
#include "store/sql.h"

#include <errno.h>
#include <sqlite3.h>
#include <sys/stat.h>
#include <uv.h>

enum {
    BUSY_TIMEOUT_MS = 5000,
    MIGRATION_TIMEOUT_MS = 600000, // for another daemon's, on the same file
    GROWTH_BYTES = 64 << 10,
};

#define SPARE_PAGES "8"

typedef struct prepared {
    const char *source;
    sqlite3_stmt *statement;
} prepared;

typedef struct sqlite_store {
    store base;
    char *folder;
    text path;
    sqlite3 *connection;
    prepared *statements;
    size_t statement_count, statement_capacity;
} sqlite_store;

// `number` is errno as the failed call left it: SQLite reports some full disks as plain I/O errors.
static sql_outcome explain(sqlite_store *db, int code, int number) {
    sql_outcome outcome = SQL_DAMAGED;
    if (code == SQLITE_FULL || ((code == SQLITE_IOERR || code == SQLITE_CANTOPEN) && means_disk_full(number)))
        outcome = SQL_FULL;
    else if (code == SQLITE_BUSY || code == SQLITE_NOMEM)
        outcome = SQL_AWAY;
    text reason = {0};
    text_format(&reason, "%s (%s)", sqlite3_errmsg(db->connection), db->path.data);
    sql_explain(&db->base, outcome, reason.data);
    text_free(&reason);
    return outcome;
}

static int open_file(sqlite_store *db) {
    int code = sqlite3_open_v2(db->path.data, &db->connection,
                               SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX, NULL);
    if (code != SQLITE_OK)
        return code;
    sqlite3_busy_timeout(db->connection, BUSY_TIMEOUT_MS);
    sqlite3_file_control(db->connection, NULL, SQLITE_FCNTL_CHUNK_SIZE, &(int){GROWTH_BYTES});
    long long log_bytes = reserve_bytes(db->folder) / 2;
    text settings = {0};
    text_format(&settings,
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
                " PRAGMA secure_delete = FAST; PRAGMA temp_store = MEMORY; PRAGMA journal_size_limit = %lld; PRAGMA "
                "wal_autocheckpoint = %lld",
                log_bytes, log_bytes / 4096);
    code = sqlite3_exec(db->connection, settings.data, NULL, NULL, NULL);
    text_free(&settings);
    return code;
}

// Opening the log takes room too.
static sql_outcome connect_to_file(sqlite_store *db) {
    for (int attempt = 0;; attempt++) {
        errno = 0;
        int code = open_file(db);
        if (code == SQLITE_OK) {
            reserve_keep(db->folder);
            return SQL_DONE;
        }
        sql_outcome outcome = explain(db, code, errno);
        sqlite3_close(db->connection);
        db->connection = NULL;
        if (outcome != SQL_FULL || attempt > 0)
            return outcome;
        reserve_release(db->folder);
    }
}

static int prepare(sqlite_store *db, const char *source, sqlite3_stmt **statement) {
    for (size_t i = 0; i < db->statement_count; i++) {
        if (db->statements[i].source == source) {
            *statement = db->statements[i].statement;
            return SQLITE_OK;
        }
    }
    const char *lock = strstr(source, SQL_LOCKED);
    int code = sqlite3_prepare_v2(db->connection, source, lock ? (int)(lock - source) : -1, statement, NULL);
    if (code == SQLITE_OK) {
        db->statements = reserve(db->statements, &db->statement_capacity, db->statement_count + 1, sizeof(prepared));
        db->statements[db->statement_count++] = (prepared){source, *statement};
    }
    return code;
}

static int execute(store *db, sqlite3_stmt *statement, const char *const *parameters, int count) {
    for (int i = 0; i < count; i++) {
        const char name[] = {'$', (char)('1' + i), '\0'};
        sqlite3_bind_text(statement, sqlite3_bind_parameter_index(statement, name), parameters[i], -1, SQLITE_STATIC);
    }
    int code, columns = sqlite3_column_count(statement);
    while ((code = sqlite3_step(statement)) == SQLITE_ROW)
        for (int column = 0; column < columns; column++)
            sql_add_cell(db, (size_t)columns, (const char *)sqlite3_column_text(statement, column));
    return code;
}

static sql_outcome run(store *base, const char *source, const char *const *parameters, int count) {
    sqlite_store *db = (sqlite_store *)base;
    sqlite3_stmt *statement = NULL;
    sql_outcome outcome = db->connection ? SQL_DONE : connect_to_file(db);
    if (outcome != SQL_DONE)
        return outcome;
    sqlite3_busy_timeout(db->connection, base->migrating ? MIGRATION_TIMEOUT_MS : BUSY_TIMEOUT_MS);
    errno = 0;
    int code = prepare(db, source, &statement);
    if (code == SQLITE_OK)
        code = execute(base, statement, parameters, count);
    outcome = code == SQLITE_DONE ? SQL_DONE : explain(db, code, errno);
    sqlite3_reset(statement);
    return outcome;
}

// See reserve.h. A deletion may add a few pages before it frees any, so other writes leave those spare.
static sql_outcome grow_file(sqlite_store *db) {
    store *base = &db->base;
    base->cell_count = 0;
    bool privileged = base->freeing || base->migrating;
    sql_outcome outcome = run(base,
                              "SELECT (page_count + max(0, $1 - freelist_count)) * page_size"
                              " FROM pragma_page_count, pragma_freelist_count, pragma_page_size",
                              (const char *[]){privileged ? "0" : SPARE_PAGES}, 1);
    sqlite3_int64 bytes = outcome == SQL_DONE ? sql_integer(base, 0, 0) : 0;
    bool may_grow = privileged || reserve_keep(db->folder);
    struct stat file;
    if (outcome != SQL_DONE || stat(db->path.data, &file) != 0 || bytes <= file.st_size)
        return outcome;
    if (!may_grow)
        return sql_explain(base, SQL_FULL, "the disk has no room beside what is kept for deleting");
    if (sqlite3_file_control(db->connection, NULL, SQLITE_FCNTL_SIZE_HINT, &bytes) != SQLITE_OK)
        return sql_explain(base, SQL_FULL, "the database cannot grow");
    return SQL_DONE;
}

static sql_outcome commit(store *base) {
    sql_outcome outcome = grow_file((sqlite_store *)base);
    return outcome == SQL_DONE ? run(base, "COMMIT", NULL, 0) : outcome;
}

static bool make_room(store *base) {
    sqlite_store *db = (sqlite_store *)base;
    bool needs_reserve = base->freeing || base->migrating;
    if (needs_reserve && base->repeats > 0)
        reserve_release(db->folder);
    if (db->connection)
        sqlite3_wal_checkpoint_v2(db->connection, NULL, SQLITE_CHECKPOINT_TRUNCATE, NULL, NULL);
    return needs_reserve || base->repeats == 0;
}

// A daemon tells its own listeners. Another process on the same file is noticed by polling.
static bool wait_idly(store *base, int milliseconds, world_visitor *visit, void *context) {
    (void)base, (void)visit, (void)context;
    uv_sleep((unsigned)milliseconds);
    return true;
}

static void close_file(store *base) {
    sqlite_store *db = (sqlite_store *)base;
    for (size_t i = 0; i < db->statement_count; i++)
        sqlite3_finalize(db->statements[i].statement);
    free(db->statements);
    sqlite3_close(db->connection);
    text_free(&db->path);
    free(db->folder);
}

store *sqlite_store_new(const char *folder) {
    static const sql_driver driver = {
        .begin = "BEGIN IMMEDIATE",
        .find_schema = "SELECT 1 FROM sqlite_master WHERE name = 'grotto_schema'",
        .run = run,
        .commit = commit,
        .make_room = make_room,
        .listen = wait_idly,
        .close = close_file,
    };
    sqlite_store *db = allocate_zeroed(sizeof *db);
    db->base.driver = &driver;
    db->folder = copy_string(folder);
    text_format(&db->path, "%s/grotto.db", folder);
    return &db->base;
}
