#include "store/runs.h"

#include "common/memory.h"
#include "store/sql.h"

enum {
    MOST_EDITS_WALKED = 128
};

void sql_start_run(store *db, const char *world, const cave_record *from, const cave_record *to) {
    sql_number end_count = sql_number_of(from->edit_count), start_count = sql_number_of(to->edit_count);
    SQL(db,
        "INSERT INTO grotto_runs (world, run, start_count, end_count, cave, next_start)"
        " SELECT name, run, start_count, CAST($2 AS INTEGER), cave, $3 FROM grotto_worlds WHERE name = $1",
        world, end_count.text, to->id.text);
    SQL(db, "UPDATE grotto_worlds SET run = run + 1, start_count = $2, root_cave = $3 WHERE name = $1", world,
        start_count.text, to->root.text);
    sql_move_world(db, world, to);
}

problem *store_get_position(store *db, const char *world, world_position *now) {
    size_t rows = SQL(db,
                      "SELECT " SQL_RECORD ", w.created, run FROM grotto_worlds w CROSS JOIN grotto_caves"
                      " WHERE w.name = $1 AND id = cave",
                      world);
    if (sql_require_world(db, rows, world))
        *now = (world_position){sql_integer(db, 0, SQL_RECORD_COLUMNS),
                                (uint32_t)sql_integer(db, 0, SQL_RECORD_COLUMNS + 1), sql_record(db, 0)};
    return sql_take_fault(db);
}

problem *store_get_run(store *db, const char *world, uint32_t run, cave_record *end, cave_record *next_start) {
    sql_number number = sql_number_of(run);
    size_t rows = SQL(db, "SELECT cave, next_start FROM grotto_runs WHERE world = $1 AND run = $2", world, number.text);
    if (sql_require_world(db, rows, world)) {
        const cave_id ids[] = {cave_id_from(sql_cell(db, 0, 0)), cave_id_from(sql_cell(db, 0, 1))};
        *end = sql_find_cave(db, &ids[0]);
        *next_start = sql_find_cave(db, &ids[1]);
    }
    return sql_take_fault(db);
}

// Whether `cave` is `end` or one of its ancestors. It takes a step for each edit between them.
static bool leads_to(store *db, const cave_record *cave, const cave_record *end) {
    sql_number steps = sql_number_of(1 + (int64_t)end->edit_count - cave->edit_count);
    return SQL(db, SQL_ANCESTORS("id") " AND id = $3", end->id.text, steps.text, cave->id.text) > 0;
}

// A run can hold a cave only if the cave's edit count lies between those at its ends, which rules out most.
static bool find_candidate(store *db, const char *world, const cave_record *cave, bool made, int64_t *run,
                           cave_id *end) {
    sql_number numbers[] = {sql_number_of(*run), sql_number_of((int64_t)cave->edit_count - made),
                            sql_number_of(cave->edit_count)};
    bool found = SQL(db, "SELECT run, cave FROM grotto_worlds WHERE name = $1 AND run <= $2 AND start_count <= $3",
                     world, numbers[0].text, numbers[1].text) ||
                 SQL(db,
                     "SELECT run, cave FROM grotto_runs WHERE world = $1 AND run <= $2 AND start_count <= $3"
                     " AND end_count >= $4 ORDER BY run DESC LIMIT 1",
                     world, numbers[0].text, numbers[1].text, numbers[2].text);
    if (found) {
        *run = sql_integer(db, 0, 0);
        *end = cave_id_from(sql_cell(db, 0, 1));
    }
    return found;
}

problem *store_find_position(store *db, const char *world, const run_search *wanted, world_position *found,
                             cave_id *far_end) {
    found->cave = (cave_record){0};
    *far_end = (cave_id){0};
    if (!SQL(db, "SELECT " SQL_RECORD " FROM grotto_caves WHERE id = $1", wanted->cave.text))
        return sql_take_fault(db);
    const cave_record cave = sql_record(db, 0);
    cave_id end_id;
    for (int64_t run = found->run; find_candidate(db, world, &cave, wanted->made, &run, &end_id) && run >= wanted->run;
         run--) {
        const cave_record end = sql_find_cave(db, &end_id);
        bool is_root = cave.edit_count == 0, far = end.edit_count > cave.edit_count + MOST_EDITS_WALKED;
        if (cave_id_equal(&end.root, &cave.root) && (is_root || far || leads_to(db, &cave, &end))) {
            *found = (world_position){found->created, (uint32_t)run, cave};
            *far_end = far && !is_root ? end.id : (cave_id){0};
            break;
        }
    }
    return sql_take_fault(db);
}
