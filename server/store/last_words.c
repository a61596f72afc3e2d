#include "store/sql.h"

enum {
    LAST_EDITS = 128,
    KEPT_SECONDS = 10 // several times the longest that a replica goes between polls
};

void sql_keep_last_words(store *db, const char *world) {
    cave_id newest = sql_lock_world(db, world);
    cave_record end = sql_find_cave(db, &newest);
    sql_number most = sql_number_of(LAST_EDITS), least = sql_number_of((int64_t)end.edit_count - LAST_EDITS);
    SQL(db,
        "INSERT INTO grotto_last_words SELECT w.name, w.created, w.run, last.*, CAST($5 AS BIGINT) FROM "
        "(" SQL_ANCESTORS(SQL_RECORD ", document") " AND parent IS NOT NULL AND edit_count > CAST($3 AS INTEGER)) last"
                                                   " CROSS JOIN grotto_worlds w WHERE w.name = $4",
        newest.text, most.text, least.text, world, sql_time_in(KEPT_SECONDS).text);
}

problem *store_get_last_words(store *db, const char *world, const world_position *after, stored_caves *found) {
    sql_number numbers[] = {sql_number_of(after->created), sql_number_of(after->run),
                            sql_number_of(after->cave.edit_count)};
    size_t rows = SQL(db,
                      "SELECT " SQL_RECORD ", document FROM grotto_last_words"
                      " WHERE world = $1 AND created = $2 AND run = $3 AND edit_count > $4 ORDER BY edit_count",
                      world, numbers[0].text, numbers[1].text, numbers[2].text);
    cave_id last = after->cave.id;
    for (size_t row = 0; row < rows; row++) {
        const cave_record record = sql_record(db, row);
        if (!cave_id_equal(&record.parent, &last))
            break;
        stored_caves_add(found, &record, sql_cell(db, row, SQL_RECORD_COLUMNS));
        last = record.id;
    }
    return sql_take_fault(db);
}
