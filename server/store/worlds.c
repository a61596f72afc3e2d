#include "common/limits.h"
#include "store/sql.h"

#include <string.h>

static bool require_world(store *db, size_t rows, const char *name) {
    if (rows == 0)
        sql_fail(db, problem_new(404, "there is no world \"%s\"", name));
    return rows > 0;
}

// The world's newest cave. Until the commit, every other writer to this world waits: that is what orders its edits.
static cave_id lock_world(store *db, const char *name) {
    size_t rows = SQL(db, "SELECT cave FROM worlds WHERE name = $1" SQL_LOCKED, name);
    return cave_id_from(require_world(db, rows, name) ? sql_cell(db, 0, 0) : "");
}

problem *store_add_world(store *db, const char *name, const cave_id *id, bool *created) {
    do {
        sql_begin(db);
        cave_record record = sql_find_cave(db, id);
        *created = SQL(db, "INSERT INTO worlds VALUES ($1, $2, $3) ON CONFLICT DO NOTHING RETURNING name", name,
                       id->text, record.root.text) > 0;
        cave_id newest = lock_world(db, name);
        if (!cave_id_equal(&newest, id))
            sql_fail(db, problem_new(409, "the world \"%s\" is already at the cave %s", name, newest.text));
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
    if (strcmp(sql_cell(db, 0, SQL_RECORD_COLUMNS), edit->edits) != 0)
        sql_fail(db, problem_new(422, "this Idempotency-Key was already used for other edits to this world"));
    return true;
}

static cave_record add_child(store *db, const cave_record *parent, const store_edit *edit) {
    cave_record child = *parent;
    child.id = cave_id_of_child(&parent->id, edit->edits);
    child.parent = parent->id;
    child.edit_count += edit->edit_count;
    child.change_count += edit->change_count;
    if (!cave_id_equal(&parent->root, &edit->root))
        sql_fail(db, problem_new(409, "the world was replaced by one in another cave while these edits were checked"));
    if (child.edit_count > MAX_HISTORY_EDITS)
        sql_fail(db, problem_new(422, "the world would pass the limit of %d edits in one history", MAX_HISTORY_EDITS));
    if (child.change_count > MAX_HISTORY_CHANGES)
        sql_fail(db, problem_new(422, "the world would pass the limit of %d chunk changes in one history",
                                 MAX_HISTORY_CHANGES));

    sql_number numbers[] = {sql_number_of((size_t)child.generator), sql_number_of(child.edit_count),
                            sql_number_of(child.change_count)};
    // Another world may have made the same edits to the same cave.
    SQL(db, "INSERT INTO caves VALUES ($1, $2, $3, $4, $5, $6, NULL, $7) ON CONFLICT DO NOTHING", child.id.text,
        child.root.text, child.parent.text, numbers[0].text, numbers[1].text, numbers[2].text, edit->edits);
    return child;
}

problem *store_append(store *db, const store_edit *edit, cave_record *made) {
    do {
        sql_begin(db);
        cave_id newest = lock_world(db, edit->world);
        if (find_earlier_attempt(db, edit, made))
            continue;
        cave_record parent = sql_find_cave(db, &newest);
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
        cave_id newest = lock_world(db, name);
        SQL(db, "DELETE FROM worlds WHERE name = $1", name);
        SQL(db, "INSERT INTO loose_ends VALUES ($1)", newest.text);
    } while (sql_commit_or_repeat(db));
    return sql_take_fault(db);
}
