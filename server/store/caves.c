#include "common/memory.h"
#include "store/sql.h"

static cave_record only_record(store *db, size_t rows, const cave_id *id) {
    if (rows > 0)
        return sql_record(db, 0);
    sql_fail(db, problem_new(404, "there is no cave %s", id->text));
    return (cave_record){0};
}

cave_record sql_find_cave(store *db, const cave_id *id) {
    return only_record(db, SQL(db, "SELECT " SQL_RECORD " FROM caves WHERE id = $1", id->text), id);
}

problem *store_add_root(store *db, const cave_id *id, int generator, const char *name, const char *spec, bool *created) {
    sql_number number = sql_number_of((size_t)generator);
    do {
        sql_begin(db);
        *created =
            SQL(db, "INSERT INTO caves VALUES ($1, $1, NULL, $2, 0, 0, $3, $4) ON CONFLICT DO NOTHING RETURNING id",
                id->text, number.text, name, spec) > 0;
    } while (sql_commit_or_repeat(db));
    return sql_take_fault(db);
}

problem *store_get_cave(store *db, const cave_id *id, cave_record *record, char **document) {
    if (!document) {
        *record = sql_find_cave(db, id);
        return sql_take_fault(db);
    }
    *record = only_record(db, SQL(db, "SELECT " SQL_RECORD ", document FROM caves WHERE id = $1", id->text), id);
    *document = db->fault ? NULL : copy_string(sql_cell(db, 0, SQL_RECORD_COLUMNS));
    return sql_take_fault(db);
}

problem *store_walk_ancestors(store *db, const cave_id *id, size_t count, store_ancestor_visitor *visit,
                              void *context) {
    sql_number limit = sql_number_of(count);
    // Subqueries, not joins: PostgreSQL's planner may answer a join by scanning the table once a step.
    size_t rows = SQL(db,
                      "WITH RECURSIVE chain (cave, step) AS (SELECT CAST($1 AS TEXT), 1 UNION ALL"
                      "  SELECT (SELECT parent FROM caves WHERE id = cave), step + 1 FROM chain"
                      "  WHERE cave IS NOT NULL AND step < CAST($2 AS INTEGER))"
                      " SELECT " SQL_RECORD ", document FROM chain CROSS JOIN caves"
                      " WHERE id = cave AND parent IS NOT NULL ORDER BY step",
                      id->text, limit.text);
    only_record(db, rows, id);
    for (size_t row = 0; row < rows; row++) {
        cave_record record = sql_record(db, row);
        visit(context, &record, sql_cell(db, row, SQL_RECORD_COLUMNS));
    }
    return sql_take_fault(db);
}

problem *store_list_roots(store *db, const char *after, size_t count, store_list_visitor *visit, void *context) {
    return sql_list(db, "SELECT " SQL_RECORD ", name FROM caves WHERE parent IS NULL AND id > $1 ORDER BY id LIMIT $2",
                    after, count, visit, context);
}

static void lock_cave(store *db, const cave_id *id) {
    SQL(db, "SELECT 1 FROM caves WHERE id = $1" SQL_LOCKED, id->text);
}

#define UNREACHED                                                                                                      \
    "id = $1 AND NOT EXISTS (SELECT 1 FROM worlds WHERE cave = $1)"                                                    \
    " AND NOT EXISTS (SELECT 1 FROM caves WHERE parent = $1)"

problem *store_delete_cave(store *db, const cave_id *id) {
    do {
        sql_begin(db);
        lock_cave(db, id);
        sql_find_cave(db, id);
        if (SQL(db,
                "SELECT name FROM worlds WHERE root_cave = $1 UNION ALL SELECT name FROM worlds WHERE cave = $1 LIMIT "
                "1",
                id->text))
            sql_fail(db, problem_new(409, "the world \"%s\" reaches this cave: delete that first", sql_cell(db, 0, 0)));
        if (!SQL(db, "DELETE FROM caves WHERE " UNREACHED " RETURNING id", id->text))
            sql_fail(db, problem_new(409, "a world reaches this cave through later edits: delete that first"));
    } while (sql_commit_or_repeat(db));
    return sql_take_fault(db);
}

static void collect_from(store *db, cave_id id, store_collected *collected) {
    SQL(db, "DELETE FROM loose_ends WHERE cave = $1", id.text);
    while (collected->count < STORE_COLLECT_BATCH) {
        // Without the lock, two replicas that each delete one of a cave's two children would both leave it.
        lock_cave(db, &id);
        if (!SQL(db, "DELETE FROM caves WHERE parent IS NOT NULL AND " UNREACHED " RETURNING parent", id.text))
            return;
        collected->ids[collected->count++] = id;
        id = cave_id_from(sql_cell(db, 0, 0));
    }
    SQL(db, "INSERT INTO loose_ends VALUES ($1)", id.text);
}

problem *store_collect(store *db, store_collected *collected) {
    do {
        sql_begin(db);
        collected->count = 0;
        collected->finished = SQL_PLAIN(db, "SELECT cave FROM loose_ends LIMIT 1" SQL_LOCKED) == 0;
        if (!collected->finished)
            collect_from(db, cave_id_from(sql_cell(db, 0, 0)), collected);
    } while (sql_commit_or_repeat(db));
    return sql_take_fault(db);
}
