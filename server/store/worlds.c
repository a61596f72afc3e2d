#include "store/sql.h"

#include <string.h>

static bool require_world(store *db, size_t rows, const char *name) {
    if (rows == 0)
        sql_fail(db, problem_new(404, "there is no world \"%s\"", name));
    return rows > 0;
}

cave_id sql_lock_world(store *db, const char *name) {
    size_t rows = SQL(db, "SELECT cave FROM worlds WHERE name = $1" SQL_LOCKED, name);
    return cave_id_from(require_world(db, rows, name) ? sql_cell(db, 0, 0) : "");
}

bool sql_add_world(store *db, const char *name, const cave_id *id) {
    cave_record record = sql_find_cave(db, id);
    bool created = SQL(db, "INSERT INTO worlds VALUES ($1, $2, $3) ON CONFLICT DO NOTHING RETURNING name", name,
                       id->text, record.root.text) > 0;
    cave_id newest = sql_lock_world(db, name);
    if (!cave_id_equal(&newest, id))
        sql_fail(db, store_name_taken(name, &newest));
    return created;
}

problem *store_name_taken(const char *name, const cave_id *newest) {
    return problem_new(409, "the world \"%s\" is already at the cave %s", name, newest->text);
}

problem *store_add_world(store *db, const char *name, const cave_id *id, bool *created) {
    do {
        sql_begin(db);
        *created = sql_add_world(db, name, id);
    } while (sql_commit_or_repeat(db));
    return sql_take_fault(db);
}

problem *store_get_world(store *db, const char *name, cave_record *record) {
    size_t rows =
        SQL(db, "SELECT " SQL_RECORD " FROM caves WHERE id = (SELECT cave FROM worlds WHERE name = $1)", name);
    if (require_world(db, rows, name))
        *record = sql_record(db, 0);
    return sql_take_fault(db);
}

problem *store_list_worlds(store *db, const char *after, size_t count, store_list_visitor *visit, void *context) {
    return sql_list(db,
                    "SELECT " SQL_RECORD ", worlds.name FROM worlds CROSS JOIN caves"
                    " WHERE id = cave AND worlds.name > $1 ORDER BY worlds.name LIMIT $2",
                    after, count, visit, context);
}

static bool find_earlier_attempt(store *db, const store_edit *edit, cave_record *made) {
    if (!edit->key || !SQL(db,
                           "SELECT " SQL_RECORD ", document FROM caves"
                           " WHERE id = (SELECT cave FROM edit_keys WHERE world = $1 AND edit_key = $2)",
                           edit->world, edit->key))
        return false;
    *made = sql_record(db, 0);
    if (strcmp(sql_cell(db, 0, SQL_RECORD_COLUMNS), edit->request.edits) != 0)
        sql_fail(db, problem_new(422, "this Idempotency-Key was already used for other edits to this world"));
    return true;
}

static cave_record add_child(store *db, const cave_record *parent, const store_edit *edit) {
    cave_record child;
    sql_fail(db, store_child_of(parent, &edit->request, &child));
    sql_number numbers[] = {sql_number_of((size_t)child.generator), sql_number_of(child.edit_count),
                            sql_number_of(child.change_count)};
    // Another world may have made the same edits to the same cave.
    SQL(db, "INSERT INTO caves VALUES ($1, $2, $3, $4, $5, $6, NULL, $7) ON CONFLICT DO NOTHING", child.id.text,
        child.root.text, child.parent.text, numbers[0].text, numbers[1].text, numbers[2].text, edit->request.edits);
    return child;
}

problem *store_append(store *db, const store_edit *edit, cave_record *made) {
    do {
        sql_begin(db);
        cave_id newest = sql_lock_world(db, edit->world);
        if (find_earlier_attempt(db, edit, made))
            continue;
        cave_record parent = *made = sql_find_cave(db, &newest);
        if (!cave_id_equal(&parent.root, &edit->root))
            continue;
        *made = add_child(db, &parent, edit);
        SQL(db, "UPDATE worlds SET cave = $2 WHERE name = $1", edit->world, made->id.text);
        if (edit->key)
            SQL(db, "INSERT INTO edit_keys VALUES ($1, $2, $3)", edit->world, edit->key, made->id.text);
    } while (sql_commit_or_repeat(db));
    return sql_take_fault(db);
}

problem *store_delete_world(store *db, const char *name) {
    do {
        sql_begin(db);
        cave_id newest = sql_lock_world(db, name);
        sql_add_loose_end(db, newest);
        SQL(db, "INSERT INTO loose_ends SELECT cave FROM former_caves WHERE world = $1", name);
        SQL(db, "DELETE FROM worlds WHERE name = $1", name);
    } while (sql_commit_or_repeat(db));
    return sql_take_fault(db);
}
