#include "store/imports.h"

#include "common/memory.h"
#include "store/sql.h"

#include <sodium.h>

enum {
    LEASE_SECONDS = 600, // from each slice; far more than replicas' clocks differ by
    MOST_CAUGHT_UP = 256 // edits, with the world locked
};

void import_discard(import *caves) {
    gr_buffer_free(&caves->rows);
    caves->unwritten_edits = 0;
}

void import_begin(import *caves, const cave_record *root) {
    import_discard(caves);
    caves->newest = *root;
}

problem *import_add(import *caves, const store_request *request) {
    cave_record child;
    problem *fault = store_child_of(&caves->newest, request, &child);
    if (fault)
        return fault;
    gr_json *json = &caves->json;
    if (caves->unwritten_edits == 0) {
        *json = (gr_json){.text = &caves->rows};
        gr_json_object(json, NULL);
    }
    gr_json_list(json, child.id.text);
    gr_json_string(json, NULL, child.parent.text);
    gr_json_integer(json, NULL, child.edit_count);
    gr_json_integer(json, NULL, child.change_count);
    gr_json_string(json, NULL, request->edits);
    gr_json_end(json);
    caves->newest = child;
    caves->unwritten_edits += request->edit_count;
    return NULL;
}

// NULL if there are none. It lasts until import_discard.
static const char *finish_rows(import *caves) {
    if (caves->unwritten_edits == 0)
        return NULL;
    gr_json_end(&caves->json);
    gr_buffer_append(&caves->rows, "", 1);
    return must(caves->rows.failed ? NULL : caves->rows.data);
}

// One statement for the slice, since a round trip a row would take minutes over a network.
static void insert_rows(store *db, const cave_record *newest, const char *rows) {
    sql_number generator = sql_number_of(newest->generator);
    if (rows)
        SQL(db,
            "INSERT INTO grotto_caves (id, root, parent, generator, edit_count, change_count, document)"
            " SELECT key, $1, value ->> 0, CAST($2 AS INTEGER), CAST(value ->> 1 AS INTEGER),"
            " CAST(value ->> 2 AS INTEGER), value ->> 3 FROM json_each($3) WHERE true ON CONFLICT DO NOTHING",
            newest->root.text, generator.text, rows);
}

static void require_lease(store *db, size_t rows) {
    if (rows == 0)
        sql_fail(db, problem_new(503, "the import stood still for so long that it was given up"));
}

problem *import_write(store *db, import *caves, store_root root) {
    bool first = !caves->lease[0];
    if (first) {
        caves->root = root;
        uint8_t random[sizeof caves->lease / 2];
        randombytes_buf(random, sizeof random);
        sodium_bin2hex(caves->lease, sizeof caves->lease, random, sizeof random);
    }
    const char *rows = finish_rows(caves), *newest = caves->newest.id.text;
    sql_number expires = sql_time_in(LEASE_SECONDS);
    do {
        sql_begin(db);
        if (first)
            sql_add_root(db, &root, (sql_number){SQL_PROVISIONAL});
        else
            require_lease(db, SQL(db, "SELECT 1 FROM grotto_imports WHERE id = $1" SQL_LOCKED, caves->lease));
        insert_rows(db, &caves->newest, rows);
        SQL(db, "INSERT INTO grotto_imports VALUES ($1, $2, $3) ON CONFLICT (id) DO UPDATE SET cave = $2, expires = $3",
            caves->lease, newest, expires.text);
    } while (sql_commit_or_repeat(db));
    import_discard(caves);
    return sql_take_fault(db);
}

static void end_lease(store *db, const import *caves) {
    require_lease(db, SQL(db, "DELETE FROM grotto_imports WHERE id = $1 RETURNING id", caves->lease));
    sql_add_root(db, &caves->root, sql_lifetime(caves->root.lifetime));
}

problem *import_start_world(store *db, import *caves, const world_target *world, bool *created) {
    do {
        sql_begin(db);
        end_lease(db, caves);
        *created = sql_add_world(db, world, &caves->newest.id);
    } while (sql_commit_or_repeat(db));
    if (!db->fault)
        caves->lease[0] = '\0';
    return sql_take_fault(db);
}

problem *import_abandon(store *db, const char *lease) {
    do {
        sql_begin_freeing(db);
        if (SQL(db, "DELETE FROM grotto_imports WHERE id = $1 RETURNING cave", lease))
            sql_add_loose_end(db, cave_id_from(sql_cell(db, 0, 0)));
    } while (sql_commit_or_repeat(db));
    return sql_take_fault(db);
}

static void catch_up(store *db, import *caves, const import_move *move, const cave_id *newest) {
    chain tail = chain_between(&move->from, newest);
    while (!db->fault && !chain_is_finished(&tail))
        sql_fail(db, chain_read(db, &tail, move->catch_up, move->context));
    chain_free(&tail);
    insert_rows(db, &caves->newest, finish_rows(caves));
}

static void check_condition(store *db, const world_target *world, const cave_id *newest) {
    problem *fault = store_check_condition(world, newest);
    if (fault && SQL(db,
                     "SELECT r.cave FROM grotto_runs r JOIN grotto_caves a ON a.id = r.cave"
                     " JOIN grotto_caves b ON b.id = r.next_start"
                     " WHERE r.world = $1 AND a.generator < b.generator AND b.generator = $2",
                     world->name, sql_number_of(GROTTO_GENERATOR).text)) {
        const cave_id upgraded = cave_id_from(sql_cell(db, 0, 0));
        if (cave_id_matches(&upgraded, world->if_match)) {
            free(fault);
            return;
        }
    }
    sql_fail(db, fault);
}

problem *import_check_condition(store *db, const world_target *world, const cave_id *newest) {
    check_condition(db, world, newest);
    return sql_take_fault(db);
}

problem *import_move_world(store *db, import *caves, const import_move *move, cave_record *now) {
    const cave_record written = caves->newest;
    bool moved;
    do {
        sql_begin(db);
        import_begin(caves, &written);
        cave_id former = sql_lock_world(db, move->world->name);
        check_condition(db, move->world, &former);
        *now = sql_find_cave(db, &former);
        moved =
            cave_id_equal(&now->root, &move->from.root) && now->edit_count <= move->from.edit_count + MOST_CAUGHT_UP;
        if (!moved)
            continue;
        end_lease(db, caves);
        catch_up(db, caves, move, &former);
        sql_start_run(db, move->world->name, now, &caves->newest);
        *now = caves->newest;
    } while (sql_commit_or_repeat(db));
    import_discard(caves);
    if (moved && !db->fault)
        caves->lease[0] = '\0';
    return sql_take_fault(db);
}
