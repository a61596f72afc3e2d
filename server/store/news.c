#include "store/news.h"

#include "store/sql.h"

#include <stdlib.h>

size_t deletion_bucket(const cave_id *id) {
    return strtoul((const char[]){id->text[0], id->text[1], '\0'}, NULL, 16);
}

void sql_count_deletion(store *db, const cave_id *id) {
    sql_number bucket = sql_number_of((int64_t)deletion_bucket(id));
    SQL(db,
        "INSERT INTO grotto_deletions VALUES ($1, 1) ON CONFLICT (bucket) DO UPDATE"
        " SET total = grotto_deletions.total + 1",
        bucket.text);
    db->moved_world = "";
}

problem *store_read_news(store *db, store_news *news) {
    for (size_t row = SQL_PLAIN(db, "SELECT bucket, total FROM grotto_deletions"); row-- > 0;)
        news->deletions[(size_t)sql_integer(db, row, 0) % DELETION_BUCKETS] = sql_integer(db, row, 1);
    sql_number now = sql_now();
    news->has_garbage = SQL(db,
                            "SELECT 1 FROM grotto_worlds WHERE expires < $1 UNION ALL"
                            " SELECT 1 FROM grotto_caves WHERE expires < $1 UNION ALL"
                            " SELECT 1 FROM grotto_imports WHERE expires < $1 UNION ALL"
                            " SELECT 1 FROM grotto_last_words WHERE expires < $1 UNION ALL"
                            " SELECT 1 FROM grotto_loose_ends LIMIT 1",
                            now.text) > 0;
    return sql_take_fault(db);
}

problem *store_find_moved(store *db, const char *worlds, world_visitor *visit, void *context) {
    size_t rows = SQL(db,
                      "SELECT key FROM json_each($1) WHERE NOT EXISTS (SELECT 1 FROM grotto_worlds WHERE name = key"
                      " AND created = CAST(value ->> 0 AS BIGINT) AND run = CAST(value ->> 1 AS INTEGER)"
                      " AND cave = value ->> 2)",
                      worlds);
    for (size_t row = 0; row < rows; row++)
        visit(context, sql_cell(db, row, 0));
    return sql_take_fault(db);
}

bool store_listen(store *db, int milliseconds, world_visitor *visit, void *context) {
    return db->driver->listen(db, milliseconds, visit, context);
}
