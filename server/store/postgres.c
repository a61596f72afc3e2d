// The store that replicas share. It connects when it is first needed and again after any loss, and never waits for
// the database without a deadline.
#include "common/memory.h"
#include "store/sql.h"

#include <libpq-fe.h>
#include <poll.h>
#include <uv.h>

enum {
    ANSWER_TIMEOUT_MS = 10000,
    LONGEST_REST_MS = 1000
};

// A replica that freezes in a transaction must not keep a world locked.
static const char session_settings[] = "SET idle_in_transaction_session_timeout = '5s'; SET lock_timeout = '8s';"
                                       " SET client_min_messages = error; SET enable_seqscan = off; SET jit = off";

typedef struct postgres_store {
    store base;
    const char *url;
    PGconn *connection;
    uint64_t rest_until; // milliseconds. After a slow failure the queued work fails at once, instead of each in turn.
} postgres_store;

static uint64_t now_ms(void) {
    return uv_hrtime() / 1000000;
}

static void disconnect(store *base) {
    postgres_store *db = (postgres_store *)base;
    PQfinish(db->connection);
    db->connection = NULL;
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
    } states[] = {
        {"53100", SQL_FULL},    {"40", SQL_CLASHED}, {"23503", SQL_CLASHED}, // a row went while we referred to it
        {"25006", SQL_DROPPED}, // read-only: a failover has made this server a standby
        {"25P03", SQL_DROPPED}, {"08", SQL_DROPPED}, {"57P", SQL_DROPPED},
        {"53", SQL_AWAY},       {"55", SQL_AWAY},    {"57", SQL_AWAY},
    };
    if (!state)
        return SQL_DROPPED;
    for (size_t i = 0; i < COUNT_OF(states); i++)
        if (strncmp(state, states[i].prefix, strlen(states[i].prefix)) == 0)
            return states[i].outcome;
    return SQL_DAMAGED;
}

static sql_outcome take_result(store *db, const PGresult *result) {
    if (PQresultStatus(result) != PGRES_TUPLES_OK && PQresultStatus(result) != PGRES_COMMAND_OK)
        return sql_explain(db, outcome_of(PQresultErrorField(result, PG_DIAG_SQLSTATE)), PQresultErrorMessage(result));
    for (int row = 0; row < PQntuples(result); row++)
        for (int column = 0; column < PQnfields(result); column++)
            sql_add_cell(db, (size_t)PQnfields(result), PQgetvalue(result, row, column));
    return SQL_DONE;
}

static sql_outcome query(postgres_store *db, const char *statement, const char *const *parameters, int count) {
    if (!(count ? PQsendQueryParams(db->connection, statement, count, NULL, parameters, NULL, NULL, 0)
                : PQsendQuery(db->connection, statement)))
        return lose(db, SQL_DROPPED, PQerrorMessage(db->connection));
    uint64_t deadline = now_ms() + ANSWER_TIMEOUT_MS;
    for (sql_outcome outcome = SQL_DONE;;) {
        sql_outcome wire = exchange(db, deadline);
        if (wire != SQL_DONE)
            return wire;
        PGresult *result = PQgetResult(db->connection);
        if (!result)
            return outcome;
        if (outcome == SQL_DONE)
            outcome = take_result(&db->base, result);
        PQclear(result);
        if (outcome == SQL_DROPPED) {
            disconnect(&db->base);
            return outcome;
        }
    }
}

static sql_outcome connect_to_server(postgres_store *db) {
    // The URL comes last, so that its own parameters win.
    const char *keywords[] = {"connect_timeout", "application_name", "client_encoding", "dbname", NULL};
    const char *values[] = {"3", "grottod", "UTF8", db->url, NULL};
    db->connection = PQconnectdbParams(keywords, values, 1);
    if (PQstatus(db->connection) != CONNECTION_OK || PQsetnonblocking(db->connection, 1) != 0)
        return lose(db, SQL_AWAY, PQerrorMessage(db->connection));
    sql_outcome outcome = query(db, session_settings, NULL, 0);
    if (outcome != SQL_DONE)
        disconnect(&db->base);
    return outcome;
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

store *postgres_store_new(const char *url) {
    static const sql_driver driver = {
        .begin = "BEGIN ISOLATION LEVEL READ COMMITTED",
        .lock_schema = "SELECT pg_advisory_xact_lock(7420)",
        .run = run,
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
