// The store that replicas share. It connects when it is first needed and again after any loss, and never waits for
// the database without a deadline.
#include "common/memory.h"
#include "store/sql.h"

#include <libpq-fe.h>
#include <poll.h>
#include <uv.h>

enum {
    ANSWER_TIMEOUT_MS = 10000,
    MIGRATION_TIMEOUT_MS = 3600000,
    LONGEST_REST_MS = 1000
};

// A pooler may give each transaction another session, and share that with other programs, so these are set anew for
// each. A replica that freezes in a transaction must not keep a world locked. $1 is how long to wait for a lock.
static const char local_settings[] =
    "SELECT set_config('idle_in_transaction_session_timeout', '5s', true), set_config('lock_timeout', $1, true),"
    " set_config('enable_seqscan', 'off', true), set_config('jit', 'off', true)";
static const char begin_statement[] = "BEGIN ISOLATION LEVEL READ COMMITTED";

typedef struct postgres_store {
    store base;
    const char *url;
    PGconn *connection;
    enum {
        NOT_ASKED,
        LISTENING,
        POOLED
    } notifications;
    uint64_t rest_until; // milliseconds. After a slow failure the queued work fails at once, instead of each in turn.
} postgres_store;

static uint64_t now_ms(void) {
    return uv_hrtime() / 1000000;
}

static void disconnect(store *base) {
    postgres_store *db = (postgres_store *)base;
    PQfinish(db->connection);
    db->connection = NULL;
    db->notifications = NOT_ASKED;
}

static sql_outcome lose(postgres_store *db, sql_outcome outcome, const char *reason) {
    sql_explain(&db->base, outcome, reason);
    disconnect(&db->base);
    return outcome;
}

// Sends what is waiting and reads until a result is whole.
static sql_outcome exchange(postgres_store *db, uint64_t deadline) {
    for (;;) {
        int unsent = PQflush(db->connection);
        if (unsent == 0 && !PQisBusy(db->connection))
            return SQL_DONE;
        uint64_t now = now_ms();
        if (now >= deadline)
            return lose(db, SQL_AWAY, "PostgreSQL did not answer in time");
        struct pollfd wire = {.fd = PQsocket(db->connection), .events = unsent ? POLLIN | POLLOUT : POLLIN};
        if (unsent >= 0)
            poll(&wire, 1, (int)(deadline - now));
        if (unsent < 0 || !PQconsumeInput(db->connection))
            return lose(db, SQL_DROPPED, PQerrorMessage(db->connection));
    }
}

static sql_outcome outcome_of(const char *state) {
    static const struct {
        const char *prefix;
        sql_outcome outcome;
    } states[] =
        {
            {"53100", SQL_FULL},    {"42501", SQL_DENIED}, {"40", SQL_CLASHED},
            {"23503", SQL_CLASHED}, // a row went while we referred to it
            {"25006", SQL_DROPPED}, // read-only: a failover has made this server a standby
            {"25P03", SQL_DROPPED}, {"08", SQL_DROPPED},   {"57P", SQL_DROPPED},
            {"53", SQL_AWAY},       {"55", SQL_AWAY},      {"57", SQL_AWAY},
        };
    if (!state)
        return SQL_DROPPED;
    for (size_t i = 0; i < COUNT_OF(states); i++)
        if (strncmp(state, states[i].prefix, strlen(states[i].prefix)) == 0)
            return states[i].outcome;
    return SQL_DAMAGED;
}

static sql_outcome take_result(store *db, const PGresult *result, bool keep_rows) {
    if (PQresultStatus(result) != PGRES_TUPLES_OK && PQresultStatus(result) != PGRES_COMMAND_OK)
        return sql_explain(db, outcome_of(PQresultErrorField(result, PG_DIAG_SQLSTATE)), PQresultErrorMessage(result));
    for (int row = 0; keep_rows && row < PQntuples(result); row++)
        for (int column = 0; column < PQnfields(result); column++)
            sql_add_cell(db, (size_t)PQnfields(result), PQgetvalue(result, row, column));
    return SQL_DONE;
}

static bool send_settings(postgres_store *db) {
    const char *lock_timeout = db->base.migrating ? "0" : "8s";
    return PQsendQueryParams(db->connection, local_settings, 1, NULL, &lock_timeout, NULL, NULL, 0);
}

// All that is sent before a pipeline's sync is one transaction and one round trip. So the settings go with a lone
// statement, before it, or with a BEGIN, after it. `own` is the place of the statement's result.
static bool send_pipeline(postgres_store *db, const char *statement, const char *const *parameters, int count,
                          int *own) {
    bool begins = statement == begin_statement;
    *own = !begins && !db->base.in_transaction;
    return (*own == 0 || send_settings(db)) &&
           PQsendQueryParams(db->connection, statement, count, NULL, parameters, NULL, NULL, 0) &&
           (!begins || send_settings(db)) && PQpipelineSync(db->connection);
}

static sql_outcome query(postgres_store *db, const char *statement, const char *const *parameters, int count) {
    int own;
    if (!send_pipeline(db, statement, parameters, count, &own))
        return lose(db, SQL_DROPPED, PQerrorMessage(db->connection));
    uint64_t deadline = now_ms() + (db->base.migrating ? MIGRATION_TIMEOUT_MS : ANSWER_TIMEOUT_MS);
    sql_outcome outcome = SQL_DONE;
    for (int place = 0;;) {
        sql_outcome wire = exchange(db, deadline);
        if (wire != SQL_DONE)
            return wire;
        PGresult *result = PQgetResult(db->connection);
        if (!result && PQstatus(db->connection) != CONNECTION_OK)
            return lose(db, SQL_DROPPED, PQerrorMessage(db->connection));
        if (!result) // ends each statement's results
            continue;
        bool synced = PQresultStatus(result) == PGRES_PIPELINE_SYNC;
        if (!synced && outcome == SQL_DONE)
            outcome = take_result(&db->base, result, place++ == own);
        PQclear(result);
        if (outcome == SQL_DROPPED)
            disconnect(&db->base);
        if (synced || outcome == SQL_DROPPED)
            return outcome;
    }
}

static void ignore_notice(void *context, const char *message) {
    (void)context, (void)message;
}

static sql_outcome connect_to_server(postgres_store *db) {
    // The URL comes last, so that its own parameters win.
    const char *keywords[] = {"connect_timeout", "application_name", "client_encoding", "dbname", NULL};
    const char *values[] = {"3", "grottod", "UTF8", db->url, NULL};
    db->connection = PQconnectdbParams(keywords, values, 1);
    if (PQstatus(db->connection) != CONNECTION_OK || PQsetnonblocking(db->connection, 1) != 0 ||
        !PQenterPipelineMode(db->connection))
        return lose(db, SQL_AWAY, PQerrorMessage(db->connection));
    PQsetNoticeProcessor(db->connection, ignore_notice, NULL);
    return SQL_DONE;
}

static sql_outcome run(store *base, const char *statement, const char *const *parameters, int count) {
    postgres_store *db = (postgres_store *)base;
    uint64_t start = now_ms();
    if (!db->connection && (base->in_transaction || start < db->rest_until))
        return SQL_AWAY;
    sql_outcome outcome = db->connection ? SQL_DONE : connect_to_server(db);
    if (outcome == SQL_DONE)
        outcome = query(db, statement, parameters, count);
    if (outcome == SQL_AWAY && now_ms() - start >= LONGEST_REST_MS)
        db->rest_until = now_ms() + LONGEST_REST_MS;
    return outcome;
}

static sql_outcome commit(store *base) {
    return run(base, "COMMIT", NULL, 0);
}

// After the commit and not in it, where PostgreSQL would make all writers take turns at their syncs. If it is lost, a
// poll makes up for it.
static void notify(store *base, const char *world) {
    run(base, "SELECT pg_notify('grotto', $1)", &world, 1);
}

// A pooler makes up the process id that it gives its client. Through one, LISTEN would stay on a session that other
// programs use.
static void start_listening(postgres_store *db) {
    store *base = &db->base;
    text_free(&base->cells);
    base->cell_count = 0;
    if (run(base, "SELECT pg_backend_pid()", NULL, 0) != SQL_DONE)
        return;
    if (sql_integer(base, 0, 0) != PQbackendPID(db->connection))
        db->notifications = POOLED;
    else if (run(base, "LISTEN grotto", NULL, 0) == SQL_DONE)
        db->notifications = LISTENING;
}

static bool take_notifications(postgres_store *db, world_visitor *visit, void *context) {
    bool any = false;
    for (PGnotify *each; (each = PQnotifies(db->connection)); any = true) {
        visit(context, each->extra);
        PQfreemem(each);
    }
    return any;
}

static bool listen_for(store *base, int milliseconds, world_visitor *visit, void *context) {
    postgres_store *db = (postgres_store *)base;
    bool unbroken = db->notifications == LISTENING;
    if (db->notifications == NOT_ASKED && db->connection) // polling makes the connection
        start_listening(db);
    if (db->notifications != LISTENING) {
        uv_sleep((unsigned)milliseconds);
        return false;
    }
    if (take_notifications(db, visit, context))
        return unbroken;
    poll(&(struct pollfd){.fd = PQsocket(db->connection), .events = POLLIN}, 1, milliseconds);
    if (!PQconsumeInput(db->connection)) {
        disconnect(base);
        return false;
    }
    take_notifications(db, visit, context);
    return unbroken;
}

store *postgres_store_new(const char *url) {
    static const sql_driver driver = {
        .begin = begin_statement,
        .find_schema = "SELECT 1 FROM pg_tables WHERE schemaname = current_schema() AND tablename = 'grotto_schema'",
        .lock_schema = "SELECT pg_advisory_xact_lock(7420)",
        .run = run,
        .commit = commit,
        .notify = notify,
        .listen = listen_for,
        .close = disconnect,
    };
    postgres_store *db = allocate_zeroed(sizeof *db);
    db->base.driver = &driver;
    db->url = url;
    // libpq would quote a URL that it cannot read, password and all.
    PQconninfoOption *options = PQconninfoParse(url, NULL);
    if (!options)
        sql_fail(&db->base,
                 problem_new(500, "--database is not a PostgreSQL URL, such as postgresql://user@host/name"));
    PQconninfoFree(options);
    return &db->base;
}
