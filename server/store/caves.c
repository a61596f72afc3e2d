#include "common/limits.h"
#include "common/memory.h"
#include "store/sql.h"

static cave_record only_record(store *db, size_t rows, const cave_id *id) {
    if (rows > 0)
        return sql_record(db, 0);
    sql_fail(db, problem_new(404, "there is no cave %s", id->text));
    return (cave_record){0};
}

cave_record sql_find_cave(store *db, const cave_id *id) {
    return only_record(db, SQL(db, "SELECT " SQL_RECORD " FROM grotto_caves WHERE id = $1", id->text), id);
}

bool sql_add_root(store *db, const store_root *root, sql_number lifetime) {
    sql_number generator = sql_number_of(root->record->generator), now = sql_now();
    const char *id = root->record->id.text;
    bool created = false, stored = false;
    // Locked, a cave that is there cannot expire or be deleted before it is renewed. One that went meanwhile is
    // inserted on the next turn.
    do {
        created = SQL(db,
                      "INSERT INTO grotto_caves (" SQL_RECORD ", name, document, created, lifetime)"
                      " VALUES ($1, $1, NULL, $2, 0, 0, $3, $4, $5, " SQL_LIFETIME(
                          "$6") ")"
                                " ON CONFLICT DO NOTHING RETURNING id",
                      id, generator.text, root->name, root->spec, now.text, lifetime.text) > 0;
        stored = SQL(db, "SELECT lifetime FROM grotto_caves WHERE id = $1" SQL_LOCKED, id) > 0;
    } while (!stored && !db->fault);
    if (stored && sql_integer(db, 0, 0) > 0)
        SQL(db, "UPDATE grotto_caves SET " SQL_RENEW " WHERE id = $1", id, lifetime.text, now.text);
    return created;
}

problem *store_add_root(store *db, const store_root *root, bool *created) {
    do {
        sql_begin(db);
        *created = sql_add_root(db, root, sql_lifetime(root->lifetime));
    } while (sql_commit_or_repeat(db));
    return sql_take_fault(db);
}

problem *store_get_lifetime(store *db, const cave_id *root, uint32_t *lifetime) {
    size_t rows = SQL(db, "SELECT lifetime / 1000000 FROM grotto_caves WHERE id = $1", root->text);
    *lifetime = rows ? (uint32_t)sql_integer(db, 0, 0) : 0;
    return sql_take_fault(db);
}

problem *store_get_cave(store *db, const cave_id *id, cave_record *record, char **document) {
    if (!document) {
        *record = sql_find_cave(db, id);
        return sql_take_fault(db);
    }
    *record = only_record(db, SQL(db, "SELECT " SQL_RECORD ", document FROM grotto_caves WHERE id = $1", id->text), id);
    *document = db->fault ? NULL : copy_string(sql_cell(db, 0, SQL_RECORD_COLUMNS));
    return sql_take_fault(db);
}

problem *store_walk_ancestors(store *db, const cave_id *id, size_t count, store_ancestor_visitor *visit,
                              void *context) {
    sql_number limit = sql_number_of((int64_t)count);
    size_t rows =
        SQL(db, SQL_ANCESTORS(SQL_RECORD ", document") " AND parent IS NOT NULL ORDER BY step", id->text, limit.text);
    only_record(db, rows, id);
    for (size_t row = 0; row < rows; row++) {
        cave_record record = sql_record(db, row);
        visit(context, &record, sql_cell(db, row, SQL_RECORD_COLUMNS));
    }
    return sql_take_fault(db);
}

problem *store_damaged_edits(const cave_id *id) {
    return problem_new(500, "the stored edits of cave %s are damaged, or are from a newer release", id->text);
}

problem *store_child_of(const cave_record *parent, const store_request *request, cave_record *child) {
    *child = *parent;
    child->id = cave_id_of_child(&parent->id, request->edits);
    child->parent = parent->id;
    child->edit_count += request->edit_count;
    child->change_count += request->change_count;
    if (child->edit_count > MAX_HISTORY_EDITS)
        return problem_new(422, "the world would pass the limit of %d edits in one history", MAX_HISTORY_EDITS);
    if (child->change_count > MAX_HISTORY_CHANGES)
        return problem_new(422, "the world would pass the limit of %d chunk changes in one history",
                           MAX_HISTORY_CHANGES);
    return NULL;
}
