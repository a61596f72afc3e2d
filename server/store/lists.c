// Pages of roots and of worlds. Each page starts after the last item of the one before, so none is skipped or repeated
// when others come and go.
#include "store/sql.h"

#include <stdlib.h>

// $1 is the prefix, $2 the count, $3 the key to start after, and $4 the time that goes with it.
#define ROOTS                                                                                                          \
    "SELECT " SQL_RECORD ", name, created, expires, lifetime FROM grotto_caves WHERE parent IS NULL"                   \
    " AND coalesce(lifetime, 0) <> " SQL_PROVISIONAL                                                                   \
    " AND substr(coalesce(name, ''), 1, length(CAST($1 AS TEXT))) = $1"
#define WORLDS                                                                                                         \
    "SELECT " SQL_RECORD                                                                                               \
    ", w.name, w.created, w.expires, w.lifetime FROM grotto_worlds w CROSS JOIN grotto_caves WHERE id = cave"          \
    " AND substr(w.name, 1, length(CAST($1 AS TEXT))) = $1"

static const char *const statements[2][2] = {
    {ROOTS " AND id > $3 ORDER BY id LIMIT $2",
     ROOTS " AND (created, id) < (CAST($4 AS BIGINT), $3) ORDER BY created DESC, id DESC LIMIT $2"},
    {WORLDS " AND w.name > $3 ORDER BY w.name LIMIT $2",
     WORLDS " AND (w.created, w.name) < (CAST($4 AS BIGINT), $3) ORDER BY w.created DESC, w.name DESC LIMIT $2"},
};

problem *store_list(store *db, const store_listing *wanted, store_list_visitor *visit, void *context) {
    sql_number count = sql_number_of((int64_t)wanted->count);
    sql_number created = sql_number_of(*wanted->after ? wanted->after_created : INT64_MAX);
    const char *parameters[] = {wanted->prefix, count.text, wanted->after, created.text};
    size_t rows = sql_run(db, statements[wanted->worlds][wanted->newest_first], parameters, 3 + wanted->newest_first);
    for (size_t row = 0; row < rows; row++) {
        const char *name = sql_cell(db, row, SQL_RECORD_COLUMNS);
        int64_t expires = sql_integer(db, row, SQL_RECORD_COLUMNS + 2),
                lifetime = sql_integer(db, row, SQL_RECORD_COLUMNS + 3);
        if (lifetime && !expires) // a root that a world keeps past its time: the soonest that it may go
            expires = strtoll(sql_now().text, NULL, 10) + lifetime;
        visit(context, &(store_item){*name ? name : NULL, sql_record(db, row),
                                     sql_integer(db, row, SQL_RECORD_COLUMNS + 1), expires});
    }
    return sql_take_fault(db);
}
