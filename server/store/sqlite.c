// The embedded store: one file in the data folder, in WAL mode, synced at every commit.
#include "common/memory.h"
#include "store/sql.h"

#include <errno.h>
#include <sqlite3.h>

enum {
    BUSY_TIMEOUT_MS = 5000
};

typedef struct prepared {
    const char *source;
    sqlite3_stmt *statement;
} prepared;

typedef struct sqlite_store {
    store base;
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
    return sqlite3_exec(db->connection,
                        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
                        " PRAGMA temp_store = MEMORY",
                        NULL, NULL, NULL);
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
    errno = 0;
    int code = db->connection ? SQLITE_OK : open_file(db);
    if (code == SQLITE_OK)
        code = prepare(db, source, &statement);
    if (code == SQLITE_OK)
        code = execute(base, statement, parameters, count);
    sql_outcome outcome = code == SQLITE_DONE ? SQL_DONE : explain(db, code, errno);
    sqlite3_reset(statement);
    return outcome;
}

static void close_file(store *base) {
    sqlite_store *db = (sqlite_store *)base;
    for (size_t i = 0; i < db->statement_count; i++)
        sqlite3_finalize(db->statements[i].statement);
    free(db->statements);
    sqlite3_close(db->connection);
    text_free(&db->path);
}

store *sqlite_store_new(const char *folder) {
    static const sql_driver driver = {.begin = "BEGIN IMMEDIATE", .run = run, .close = close_file};
    sqlite_store *db = allocate_zeroed(sizeof *db);
    db->base.driver = &driver;
    text_format(&db->path, "%s/grotto.db", folder);
    return &db->base;
}
