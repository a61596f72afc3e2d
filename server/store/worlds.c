#include "common/memory.h"
#include "store/sql.h"

bool sql_require_world(store *db, size_t rows, const char *name) {
    if (rows == 0)
        sql_fail(db, problem_new(404, "there is no world \"%s\"", name));
    return rows > 0;
}

cave_id sql_lock_world(store *db, const char *name) {
    size_t rows = SQL(db, "SELECT cave FROM grotto_worlds WHERE name = $1" SQL_LOCKED, name);
    return cave_id_from(sql_require_world(db, rows, name) ? sql_cell(db, 0, 0) : "");
}

problem *store_check_condition(const world_target *world, const cave_id *newest) {
    if (!world->if_match[0] || (newest->text[0] && cave_id_matches(newest, world->if_match)))
        return NULL;
    return newest->text[0] ? problem_new(412, "If-Match does not hold: the world is at the cave %s", newest->text)
                           : problem_new(412, "If-Match does not hold: there is no world \"%s\"", world->name);
}

problem *store_name_taken(const char *name, const cave_id *newest) {
    return problem_new(409, "the world \"%s\" is already at the cave %s", name, newest->text);
}

bool sql_add_world(store *db, const world_target *world, const cave_id *id) {
    cave_record record = sql_find_cave(db, id);
    sql_number now = sql_now(), lifetime = sql_lifetime(world->lifetime);
    bool created = SQL(db,
                       "INSERT INTO grotto_worlds (name, cave, root_cave, created, lifetime)"
                       " VALUES ($1, $2, $3, $4, " SQL_LIFETIME("$5") ") ON CONFLICT DO NOTHING RETURNING name",
                       world->name, id->text, record.root.text, now.text, lifetime.text) > 0;
    cave_id newest = sql_lock_world(db, world->name);
    sql_fail(db, store_check_condition(world, created ? &(cave_id){0} : &newest));
    if (!cave_id_equal(&newest, id))
        sql_fail(db, store_name_taken(world->name, &newest));
    SQL(db, "UPDATE grotto_worlds SET " SQL_RENEW " WHERE name = $1", world->name, lifetime.text, now.text);
    return created;
}

problem *store_add_world(store *db, const world_target *world, const cave_id *id, bool *created) {
    do {
        sql_begin(db);
        *created = sql_add_world(db, world, id);
    } while (sql_commit_or_repeat(db));
    return sql_take_fault(db);
}

problem *store_get_world(store *db, const char *name, cave_record *record) {
    size_t rows =
        SQL(db, "SELECT " SQL_RECORD " FROM grotto_caves WHERE id = (SELECT cave FROM grotto_worlds WHERE name = $1)",
            name);
    if (sql_require_world(db, rows, name))
        *record = sql_record(db, 0);
    return sql_take_fault(db);
}

world_position sql_move_world(store *db, const char *name, const cave_record *to) {
    sql_number now = sql_now();
    db->moved_world = name;
    if (!SQL(db,
             "UPDATE grotto_worlds SET cave = $2, expires = lifetime + CAST($3 AS BIGINT) WHERE name = $1"
             " RETURNING created, run",
             name, to->id.text, now.text))
        return (world_position){0};
    return (world_position){sql_integer(db, 0, 0), (uint32_t)sql_integer(db, 0, 1), *to};
}

// Schema 1 kept a key with its quotes, if it came with them.
static bool find_earlier_attempt(store *db, const store_edit *edit, appended *result) {
    if (!edit->key ||
        !SQL(db,
             "SELECT " SQL_RECORD ", document FROM grotto_caves WHERE id = (SELECT cave FROM grotto_edit_keys"
             " WHERE world = $1 AND edit_key IN ($2, '\"' || replace(replace($2, $3, $3 || $3), '\"', $3 || '\"') || "
             "'\"')"
             " LIMIT 1)",
             edit->world->name, edit->key, "\\"))
        return false;
    *result = (appended){APPEND_SEEN, {.cave = sql_record(db, 0)}, copy_string(sql_cell(db, 0, SQL_RECORD_COLUMNS))};
    return true;
}

static cave_record add_child(store *db, const cave_record *parent, const store_request *request) {
    cave_record child;
    sql_fail(db, store_child_of(parent, request, &child));
    sql_number numbers[] = {sql_number_of(child.generator), sql_number_of(child.edit_count),
                            sql_number_of(child.change_count)};
    // Another world may have made the same edits to the same cave.
    SQL(db,
        "INSERT INTO grotto_caves (" SQL_RECORD
        ", document) VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT DO NOTHING",
        child.id.text, child.root.text, child.parent.text, numbers[0].text, numbers[1].text, numbers[2].text,
        request->edits);
    return child;
}

static void append(store *db, const store_edit *edit, appended *result) {
    const char *name = edit->world->name;
    cave_id newest = sql_lock_world(db, name);
    if (find_earlier_attempt(db, edit, result))
        return;
    sql_fail(db, store_check_condition(edit->world, &newest));
    cave_record parent = sql_find_cave(db, &newest);
    *result = (appended){.outcome = APPEND_MOVED, .at.cave = parent};
    if (!cave_id_equal(&parent.root, &edit->root) || (edit->parent.text[0] && !cave_id_equal(&newest, &edit->parent)))
        return;
    cave_record child = add_child(db, &parent, &edit->request);
    *result = (appended){.outcome = APPEND_MADE, .at = sql_move_world(db, name, &child)};
    if (edit->key)
        SQL(db, "INSERT INTO grotto_edit_keys VALUES ($1, $2, $3)", name, edit->key, child.id.text);
}

problem *store_append(store *db, const store_edit *edit, appended *result) {
    result->document = NULL;
    do {
        free(result->document);
        memset(result, 0, sizeof *result);
        sql_begin(db);
        append(db, edit, result);
    } while (sql_commit_or_repeat(db));
    return sql_take_fault(db);
}

// Returns whether the key has rewound the world already.
static bool find_rewind_start(store *db, const world_target *world, cave_id newest, const cave_id *to,
                              cave_record *start) {
    bool repeated = world->rewind_key[0] &&
                    SQL(db, "SELECT from_cave, to_cave FROM grotto_rewind_keys WHERE world = $1 AND rewind_key = $2",
                        world->name, world->rewind_key);
    if (repeated && strcmp(sql_cell(db, 0, 1), to->text) != 0)
        sql_fail(db, problem_new(422, "this Idempotency-Key was already used to rewind this world to another cave"));
    else if (repeated)
        newest = cave_id_from(sql_cell(db, 0, 0));
    else
        sql_fail(db, store_check_condition(world, &newest));
    *start = sql_find_cave(db, &newest);
    return repeated;
}

problem *store_find_rewind_start(store *db, const world_target *world, const cave_id *to, cave_record *start) {
    problem *fault = store_get_world(db, world->name, start);
    if (fault)
        return fault;
    find_rewind_start(db, world, start->id, to, start);
    return sql_take_fault(db);
}

problem *store_rewind(store *db, const world_target *world, const cave_id *from, const cave_record *to,
                      cave_record *was) {
    do {
        sql_begin(db);
        bool repeated = find_rewind_start(db, world, sql_lock_world(db, world->name), &to->id, was);
        if (repeated || !cave_id_equal(&was->id, from))
            continue;
        if (cave_id_equal(from, &to->id))
            sql_move_world(db, world->name, to); // which renews its time
        else
            sql_start_run(db, world->name, was, to);
        if (world->rewind_key[0])
            SQL(db, "INSERT INTO grotto_rewind_keys VALUES ($1, $2, $3, $4)", world->name, world->rewind_key,
                from->text, to->id.text);
    } while (sql_commit_or_repeat(db));
    return sql_take_fault(db);
}
