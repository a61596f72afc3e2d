// The store's SQL is written once, in what SQLite and PostgreSQL have in common, and a driver runs it.
//
// Faults are sticky: after one, statements do nothing and give no rows, until sql_take_fault. A write reads:
//
//     do {
//         sql_begin(db);
//         ...
//     } while (sql_commit_or_repeat(db));
//     return sql_take_fault(db);
#ifndef GROTTOD_STORE_SQL_H
#define GROTTOD_STORE_SQL_H

#include "store/news.h"

// Ends a SELECT whose rows no other writer may change before the commit. SQLite has one writer, and leaves it out.
#define SQL_LOCKED " FOR UPDATE"
#define SQL_RECORD "id, root, parent, generator, edit_count, change_count"
// The cave $1 and its ancestors, $2 in all at most, each with its `step` back. It has subqueries, not joins:
// PostgreSQL's planner may answer a join by scanning the table once a step.
#define SQL_ANCESTORS(columns)                                                                                         \
    "WITH RECURSIVE chain (cave, step) AS (SELECT CAST($1 AS TEXT), 1 UNION ALL"                                       \
    "  SELECT (SELECT parent FROM grotto_caves WHERE id = cave), step + 1 FROM chain"                                  \
    "  WHERE cave IS NOT NULL AND step < CAST($2 AS INTEGER))"                                                         \
    " SELECT " columns " FROM chain CROSS JOIN grotto_caves WHERE id = cave"
// A parameter from sql_lifetime.
#define SQL_LIFETIME(parameter) "nullif(CAST(" parameter " AS BIGINT), 0)"
// Sets the columns of a root or a world that is stored again, with the lifetime $2 at the time $3. NULL is for ever.
#define SQL_LONGER_LIFETIME                                                                                            \
    "CASE WHEN lifetime >= " SQL_LIFETIME("$2") " THEN lifetime WHEN lifetime > 0 THEN " SQL_LIFETIME("$2") " END"
#define SQL_RENEW "lifetime = " SQL_LONGER_LIFETIME ", expires = CAST($3 AS BIGINT) + " SQL_LONGER_LIFETIME
// The lifetime of a root that only an unfinished import has stored: a microsecond, which nobody can ask for. It is not
// listed, and goes as soon as nothing holds it.
#define SQL_PROVISIONAL "1"
enum {
    SQL_RECORD_COLUMNS = 6
};

typedef enum sql_outcome {
    SQL_DONE,
    SQL_CLASHED, // with another writer; the transaction may be repeated
    SQL_DROPPED, // an open connection was lost; the next statement makes another
    SQL_AWAY,
    SQL_FULL,
    SQL_DENIED, // the database's role lacks a right
    SQL_DAMAGED,
} sql_outcome;

typedef struct sql_driver {
    const char *begin;
    const char *find_schema; // gives a row if there is a table grotto_schema
    const char *lock_schema; // makes daemons that start together take turns; NULL if `begin` does
    // `statement` is a literal. Parameters are $1, $2... as text or NULL. Rows go to sql_add_cell, faults to
    // sql_explain.
    sql_outcome (*run)(store *db, const char *statement, const char *const *parameters, int count);
    sql_outcome (*commit)(store *db);
    // After a transaction found the disk full and was rolled back. True if it is worth repeating. May be NULL.
    bool (*make_room)(store *db);
    // Tells the listeners on other connections; see store_listen. May be NULL.
    void (*notify)(store *db, const char *world);
    bool (*listen)(store *db, int milliseconds, world_visitor *visit, void *context);
    void (*close)(store *db);
} sql_driver;

// The first member of each driver's own struct.
struct store {
    const sql_driver *driver;
    problem *fault;
    sql_outcome outcome;
    char reason[256]; // the database's own words: for the operator, not for clients
    bool opened, in_transaction;
    bool migrating;          // statements may take long
    bool freeing;            // the transaction deletes, and so may use the room that is kept for that
    size_t freeing_batch;    // how many rows it should take; fewer when it is repeated for lack of room
    const char *moved_world; // what the transaction will notify of, or NULL
    int repeats;
    text cells;
    size_t *cell_starts, cell_count, cell_capacity, column_count;
};

store *sqlite_store_new(const char *folder);
store *postgres_store_new(const char *url);
void sql_add_cell(store *db, size_t column_count, const char *value);
sql_outcome sql_explain(store *db, sql_outcome outcome, const char *reason);

// Returns the number of rows, which last until the next statement.
size_t sql_run(store *db, const char *statement, const char *const *parameters, int count);
#define SQL_PLAIN(db, statement) sql_run(db, statement, NULL, 0)
#define SQL(db, statement, ...)                                                                                        \
    sql_run(db, statement, (const char *[]){__VA_ARGS__}, sizeof((const char *[]){__VA_ARGS__}) / sizeof(char *))

// Empty for NULL.
const char *sql_cell(const store *db, size_t row, size_t column);
// 0 for NULL.
int64_t sql_integer(const store *db, size_t row, size_t column);
// From a row that starts with SQL_RECORD.
cave_record sql_record(const store *db, size_t row);
// Fails with 404 if there is no such cave.
cave_record sql_find_cave(store *db, const cave_id *id);
// The world's newest cave, or 404. Until the commit every other writer to this world waits, which orders its edits.
cave_id sql_lock_world(store *db, const char *name);
// True if the world is new. Fails with 409 if it is at another cave.
bool sql_add_world(store *db, const world_target *world, const cave_id *id);
// Fails with 404 if there are no rows.
bool sql_require_world(store *db, size_t rows, const char *name);
// These two need the world locked. The second is for a cave that is not a child of `from`; see store/runs.h.
world_position sql_move_world(store *db, const char *name, const cave_record *to);
void sql_start_run(store *db, const char *world, const cave_record *from, const cave_record *to);
// Before the world is deleted; see store_get_last_words.
void sql_keep_last_words(store *db, const char *world);
void sql_count_deletion(store *db, const cave_id *id);
// Has store_collect look at this cave, which something has stopped holding.
void sql_add_loose_end(store *db, cave_id id);

typedef struct sql_number {
    char text[24];
} sql_number;

sql_number sql_number_of(int64_t value);
// All in microseconds.
sql_number sql_now(void);
sql_number sql_time_in(int64_t seconds);
sql_number sql_lifetime(uint32_t seconds);

void sql_begin(store *db);
// The same, for one that deletes.
void sql_begin_freeing(store *db);
// Commits, or rolls back after a fault. True if the transaction should be run again.
bool sql_commit_or_repeat(store *db);
// An earlier fault is kept instead. Takes NULL.
void sql_fail(store *db, problem *fault);
problem *sql_take_fault(store *db);

// True if it is new. `lifetime` is in place of its own.
bool sql_add_root(store *db, const store_root *root, sql_number lifetime);

#endif
