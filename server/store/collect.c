// Removes worlds and caves, but never a cave that a world, an import or another cave reaches.
#include "common/memory.h"
#include "store/sql.h"

#define UNREACHED                                                                                                      \
    "id = $1 AND NOT EXISTS (SELECT 1 FROM grotto_worlds WHERE cave = $1)"                                             \
    " AND NOT EXISTS (SELECT 1 FROM grotto_runs WHERE cave = $1)"                                                      \
    " AND NOT EXISTS (SELECT 1 FROM grotto_imports WHERE cave = $1)"                                                   \
    " AND NOT EXISTS (SELECT 1 FROM grotto_caves WHERE parent = $1)"

void sql_add_loose_end(store *db, cave_id id) {
    SQL(db, "INSERT INTO grotto_loose_ends VALUES ($1)", id.text);
}

static void lock_cave(store *db, const cave_id *id) {
    SQL(db, "SELECT 1 FROM grotto_caves WHERE id = $1" SQL_LOCKED, id->text);
}

static bool delete_if_unreached(store *db, const cave_id *id) {
    if (!SQL(db, "DELETE FROM grotto_caves WHERE " UNREACHED " RETURNING id", id->text))
        return false;
    sql_count_deletion(db, id);
    return true;
}

problem *store_delete_cave(store *db, const cave_id *id) {
    do {
        sql_begin_freeing(db);
        lock_cave(db, id);
        sql_find_cave(db, id);
        if (SQL(db,
                "SELECT name FROM grotto_worlds WHERE root_cave = $1"
                " UNION ALL SELECT name FROM grotto_worlds WHERE cave = $1"
                " UNION ALL SELECT world FROM grotto_runs WHERE cave = $1 LIMIT 1",
                id->text))
            sql_fail(db, problem_new(409, "the world \"%s\" reaches this cave: delete that first", sql_cell(db, 0, 0)));
        if (!delete_if_unreached(db, id))
            sql_fail(db,
                     problem_new(409, "a world reaches this cave through later edits: delete that first. An"
                                      " unfinished restore or upgrade also holds its caves, for up to ten minutes"));
    } while (sql_commit_or_repeat(db));
    return sql_take_fault(db);
}

// ---- Worlds

// Says, with the world locked, whether it is to go.
typedef bool world_test(store *db, const world_target *world);

static bool meets_condition(store *db, const world_target *world) {
    cave_id newest = sql_lock_world(db, world->name);
    sql_fail(db, store_check_condition(world, &newest));
    return true;
}

static bool has_expired(store *db, const world_target *world) {
    sql_number now = sql_now();
    return SQL(db, "SELECT 1 FROM grotto_worlds WHERE name = $1 AND expires < $2" SQL_LOCKED, world->name, now.text) >
           0;
}

static problem *try_to_delete(store *db, const world_target *world, world_test *goes, bool leave_last_words) {
    do {
        sql_begin_freeing(db);
        if (!goes(db, world))
            continue;
        if (leave_last_words)
            sql_keep_last_words(db, world->name);
        SQL(db,
            "INSERT INTO grotto_loose_ends SELECT cave FROM grotto_worlds WHERE name = $1"
            " UNION SELECT cave FROM grotto_runs WHERE world = $1",
            world->name);
        SQL(db, "DELETE FROM grotto_worlds WHERE name = $1", world->name);
        db->moved_world = world->name;
    } while (sql_commit_or_repeat(db));
    return sql_take_fault(db);
}

// True if there were any.
static bool delete_some_keys(store *db, const world_target *world, world_test *goes) {
    size_t count;
    do {
        sql_begin_freeing(db);
        count = !goes(db, world)
                    ? 0
                    : SQL(db,
                          "DELETE FROM grotto_edit_keys WHERE world = $1 AND edit_key IN (SELECT edit_key"
                          " FROM grotto_edit_keys WHERE world = $1 ORDER BY edit_key LIMIT $2) RETURNING 1",
                          world->name, sql_number_of((int64_t)db->freeing_batch).text);
    } while (sql_commit_or_repeat(db));
    return count > 0 && !db->fault;
}

// A full disk may lack the room to log the deletion of all a world's idempotency keys at once. They then go first,
// and it leaves no last words.
static problem *delete_world(store *db, const world_target *world, world_test *goes) {
    problem *fault = try_to_delete(db, world, goes, true);
    if (!fault || fault->status != 507)
        return fault;
    free(fault);
    while (delete_some_keys(db, world, goes))
        continue;
    return db->fault ? sql_take_fault(db) : try_to_delete(db, world, goes, false);
}

problem *store_delete_world(store *db, const world_target *world) {
    return delete_world(db, world, meets_condition);
}

// ---- Caves that nothing reaches any more

static void collect_from(store *db, cave_id id, store_collected *collected) {
    SQL(db, "DELETE FROM grotto_loose_ends WHERE cave = $1", id.text);
    while (collected->count < db->freeing_batch) {
        // Without the lock, two replicas that each delete one of a cave's two children would both leave it.
        lock_cave(db, &id);
        if (!SQL(db, "DELETE FROM grotto_caves WHERE parent IS NOT NULL AND " UNREACHED " RETURNING parent", id.text)) {
            // If this is a root, its time starts again.
            SQL(db,
                "UPDATE grotto_caves SET expires = lifetime + CAST($2 AS BIGINT)"
                " WHERE id = $1 AND lifetime IS NOT NULL",
                id.text, sql_now().text);
            return;
        }
        collected->ids[collected->count++] = id;
        id = cave_id_from(sql_cell(db, 0, 0));
    }
    sql_add_loose_end(db, id);
}

problem *store_collect(store *db, store_collected *collected) {
    do {
        sql_begin_freeing(db);
        collected->count = 0;
        collected->finished = SQL_PLAIN(db, "SELECT cave FROM grotto_loose_ends LIMIT 1" SQL_LOCKED) == 0;
        if (!collected->finished)
            collect_from(db, cave_id_from(sql_cell(db, 0, 0)), collected);
        if (collected->count > 0)
            sql_count_deletion(db, &collected->ids[0]);
    } while (sql_commit_or_repeat(db));
    return sql_take_fault(db);
}

// ---- Expiry

static void expire_root_or_import(store *db, store_collected *collected) {
    sql_number now = sql_now();
    if (SQL(db, "SELECT id FROM grotto_caves WHERE expires < $1 LIMIT 1" SQL_LOCKED, now.text)) {
        cave_id id = cave_id_from(sql_cell(db, 0, 0));
        if (delete_if_unreached(db, &id))
            collected->ids[collected->count++] = id;
        else // until collect_from comes to it
            SQL(db, "UPDATE grotto_caves SET expires = NULL WHERE id = $1", id.text);
    } else if (SQL(db,
                   "DELETE FROM grotto_imports WHERE expires < $1"
                   " AND id = (SELECT min(id) FROM grotto_imports WHERE expires < $1) RETURNING cave",
                   now.text)) {
        sql_add_loose_end(db, cave_id_from(sql_cell(db, 0, 0)));
    } else {
        SQL(db, "DELETE FROM grotto_last_words WHERE expires < $1", now.text);
        collected->finished = true;
    }
}

problem *store_expire(store *db, store_collected *collected) {
    *collected = (store_collected){0};
    if (SQL(db, "SELECT name FROM grotto_worlds WHERE expires < $1 LIMIT 1", sql_now().text)) {
        snprintf(collected->world.name, sizeof collected->world.name, "%s", sql_cell(db, 0, 0));
        return delete_world(db, &collected->world, has_expired);
    }
    do {
        sql_begin_freeing(db);
        collected->count = 0;
        expire_root_or_import(db, collected);
    } while (sql_commit_or_repeat(db));
    return sql_take_fault(db);
}
