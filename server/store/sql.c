#include "store/sql.h"

#include "common/log.h"
#include "common/memory.h"

#include <inttypes.h>
#include <time.h>

enum {
    MAX_REPEATS = 8
};

void sql_add_cell(store *db, size_t column_count, const char *value) {
    db->column_count = column_count;
    db->cell_starts = reserve(db->cell_starts, &db->cell_capacity, db->cell_count + 1, sizeof *db->cell_starts);
    db->cell_starts[db->cell_count++] = db->cells.size;
    text_add_bytes(&db->cells, value ? value : "", value ? strlen(value) + 1 : 1);
}

sql_outcome sql_explain(store *db, sql_outcome outcome, const char *reason) {
    snprintf(db->reason, sizeof db->reason, "%.*s", (int)strcspn(reason, "\n"), reason);
    return outcome;
}

static problem *problem_of(const store *db) {
    problem *fault;
    if (db->outcome == SQL_FULL)
        fault = problem_new(507, "the store is full");
    else if (db->outcome == SQL_DENIED)
        fault = problem_new(500, db->migrating ? "the store's tables must be made or migrated, which this database "
                                                 "role may not do. Start once as the schema's owner"
                                               : "the database role may not read and write all of the store's tables");
    else if (db->outcome == SQL_DAMAGED)
        fault = problem_new(500, "the store is damaged or cannot be used");
    else
        fault = problem_new(503, "the store is not answering");
    if (db->opened) {
        log_line("%s: %s", fault->cause.detail, db->reason);
        return fault;
    }
    problem *explained = problem_new(fault->status, "%s: %s", fault->cause.detail, db->reason);
    free(fault);
    return explained;
}

static void run_once(store *db, const char *statement, const char *const *parameters, int count) {
    text_free(&db->cells);
    db->cell_count = 0;
    db->outcome = db->driver->run(db, statement, parameters, count);
}

size_t sql_run(store *db, const char *statement, const char *const *parameters, int count) {
    if (db->fault)
        return 0;
    run_once(db, statement, parameters, count);
    if (db->outcome == SQL_DROPPED && !db->in_transaction) // as after the database restarts while we are idle
        run_once(db, statement, parameters, count);
    if (db->outcome != SQL_DONE)
        db->fault = problem_of(db);
    return db->fault || db->cell_count == 0 ? 0 : db->cell_count / db->column_count;
}

const char *sql_cell(const store *db, size_t row, size_t column) {
    return db->cells.data + db->cell_starts[row * db->column_count + column];
}

cave_record sql_record(const store *db, size_t row) {
    return (cave_record){
        .id = cave_id_from(sql_cell(db, row, 0)),
        .root = cave_id_from(sql_cell(db, row, 1)),
        .parent = cave_id_from(sql_cell(db, row, 2)),
        .generator = (int)strtol(sql_cell(db, row, 3), NULL, 10),
        .edit_count = (uint32_t)strtoul(sql_cell(db, row, 4), NULL, 10),
        .change_count = (uint32_t)strtoul(sql_cell(db, row, 5), NULL, 10),
    };
}

int64_t sql_integer(const store *db, size_t row, size_t column) {
    return strtoll(sql_cell(db, row, column), NULL, 10);
}

sql_number sql_number_of(int64_t value) {
    sql_number number;
    snprintf(number.text, sizeof number.text, "%" PRId64, value);
    return number;
}

sql_number sql_now(void) {
    return sql_time_in(0);
}

sql_number sql_time_in(int64_t seconds) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return sql_number_of((now.tv_sec + seconds) * 1000000 + now.tv_nsec / 1000);
}

sql_number sql_lifetime(uint32_t seconds) {
    return sql_number_of((int64_t)seconds * 1000000);
}

void sql_begin(store *db) {
    SQL_PLAIN(db, db->driver->begin);
    db->in_transaction = !db->fault;
}

void sql_begin_freeing(store *db) {
    db->freeing = true;
    db->freeing_batch = larger(STORE_COLLECT_BATCH >> db->repeats, 1);
    sql_begin(db);
}

bool sql_commit_or_repeat(store *db) {
    // A connection lost during the commit itself leaves its fate unknown, so that is never repeated.
    bool repeat = db->fault && (db->outcome == SQL_CLASHED || db->outcome == SQL_DROPPED);
    if (!db->fault && (db->outcome = db->driver->commit(db)) != SQL_DONE)
        db->fault = problem_of(db);
    bool full = db->fault && db->fault->status == 507;
    if (db->fault && db->in_transaction)
        run_once(db, "ROLLBACK", NULL, 0);
    db->in_transaction = false;
    repeat = (repeat || (full && db->driver->make_room && db->driver->make_room(db))) && db->repeats < MAX_REPEATS;
    if (!db->fault && db->moved_world && db->driver->notify)
        db->driver->notify(db, db->moved_world);
    db->moved_world = NULL;
    db->freeing = false;
    db->repeats = repeat ? db->repeats + 1 : 0;
    if (repeat)
        free(sql_take_fault(db));
    return repeat;
}

void sql_fail(store *db, problem *fault) {
    if (db->fault)
        free(fault);
    else
        db->fault = fault;
}

problem *sql_take_fault(store *db) {
    problem *fault = db->fault;
    db->fault = NULL;
    return fault;
}
