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
    return only_record(db, SQL(db, "SELECT " SQL_RECORD " FROM caves WHERE id = $1", id->text), id);
}

problem *store_add_root(store *db, const cave_id *id, int generator, const char *name, const char *spec,
                        bool *created) {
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
    size_t rows =
        SQL(db, SQL_ANCESTORS(SQL_RECORD ", document") " AND parent IS NOT NULL ORDER BY step", id->text, limit.text);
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
