// Removes caves, but never one that a world, an import or another cave reaches.
#include "store/sql.h"

#include <time.h>

void sql_add_loose_end(store *db, cave_id id) {
    SQL(db, "INSERT INTO loose_ends VALUES ($1)", id.text);
}

static void lock_cave(store *db, const cave_id *id) {
    SQL(db, "SELECT 1 FROM caves WHERE id = $1" SQL_LOCKED, id->text);
}

#define UNREACHED                                                                                                      \
    "id = $1 AND NOT EXISTS (SELECT 1 FROM worlds WHERE cave = $1)"                                                    \
    " AND NOT EXISTS (SELECT 1 FROM former_caves WHERE cave = $1)"                                                     \
    " AND NOT EXISTS (SELECT 1 FROM imports WHERE cave = $1)"                                                          \
    " AND NOT EXISTS (SELECT 1 FROM caves WHERE parent = $1)"

problem *store_delete_cave(store *db, const cave_id *id) {
    do {
        sql_begin(db);
        lock_cave(db, id);
        sql_find_cave(db, id);
        if (SQL(db,
                "SELECT name FROM worlds WHERE root_cave = $1 UNION ALL SELECT name FROM worlds WHERE cave = $1"
                " UNION ALL SELECT world FROM former_caves WHERE cave = $1 LIMIT 1",
                id->text))
            sql_fail(db, problem_new(409, "the world \"%s\" reaches this cave: delete that first", sql_cell(db, 0, 0)));
        if (!SQL(db, "DELETE FROM caves WHERE " UNREACHED " RETURNING id", id->text))
            sql_fail(db, problem_new(409, "a world reaches this cave through later edits: delete that first. An "
                                          "unfinished restore or upgrade also holds its caves, for up to ten minutes"));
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
    sql_add_loose_end(db, id);
}

static void end_an_expired_import(store *db) {
    sql_number now = sql_number_of((size_t)time(NULL));
    if (SQL(db,
            "DELETE FROM imports WHERE expires < $1 AND id = (SELECT min(id) FROM imports WHERE expires < $1) "
            "RETURNING cave",
            now.text))
        sql_add_loose_end(db, cave_id_from(sql_cell(db, 0, 0)));
}

problem *store_collect(store *db, store_collected *collected) {
    do {
        sql_begin(db);
        collected->count = 0;
        end_an_expired_import(db);
        collected->finished = SQL_PLAIN(db, "SELECT cave FROM loose_ends LIMIT 1" SQL_LOCKED) == 0;
        if (!collected->finished)
            collect_from(db, cave_id_from(sql_cell(db, 0, 0)), collected);
    } while (sql_commit_or_repeat(db));
    return sql_take_fault(db);
}
