#include "store/chain.h"

#include "common/memory.h"
#include "store/sql.h"

enum {
    MAPPED_AT_ONCE = 8192
};

chain chain_between(const cave_record *after, const cave_id *newest) {
    return (chain){.read = *after, .unmapped = *newest};
}

static bool is_mapped(const chain *history) {
    return !history->unmapped.text[0];
}

bool chain_is_finished(const chain *history) {
    return is_mapped(history) ? history->slice_count == 0 : cave_id_equal(&history->unmapped, &history->read.id);
}

static problem *replaced(void) {
    return problem_new(503, "the world was deleted or replaced while its history was being read");
}

static void map_cave(chain *history, const cave_record *cave, uint32_t edits) {
    if (history->slice_count == 0 || history->slices[history->slice_count - 1].edits >= STORE_SLICE_EDITS) {
        history->slices =
            reserve(history->slices, &history->slice_capacity, history->slice_count + 1, sizeof(chain_slice));
        history->slices[history->slice_count++] = (chain_slice){.newest = cave->id};
    }
    history->slices[history->slice_count - 1].caves++;
    history->slices[history->slice_count - 1].edits += edits;
}

// A cave's own edits are counted from its parent's row, so each step ends on the row that the next starts with.
static void map_some(store *db, chain *history) {
    uint32_t edit_count = sql_find_cave(db, &history->unmapped).edit_count;
    sql_number limit = sql_number_of(1 + (int64_t)smaller(edit_count - history->read.edit_count, MAPPED_AT_ONCE));
    size_t rows = SQL(db, SQL_ANCESTORS(SQL_RECORD) " ORDER BY step", history->unmapped.text, limit.text);
    if (rows < 2) {
        sql_fail(db, replaced());
        return;
    }
    for (size_t row = 1; row < rows && !db->fault && !is_mapped(history); row++) {
        cave_record cave = sql_record(db, row - 1), parent = sql_record(db, row);
        map_cave(history, &cave, cave.edit_count - parent.edit_count);
        history->unmapped = cave_id_equal(&parent.id, &history->read.id) ? (cave_id){0} : parent.id;
        if (parent.edit_count >= cave.edit_count)
            sql_fail(db, store_damaged_edits(&cave.id));
        else if (!is_mapped(history) && parent.edit_count <= history->read.edit_count)
            sql_fail(db, replaced());
    }
}

static void fetch_slice(store *db, chain *history, chain_visitor *visit, void *context) {
    const chain_slice *slice = &history->slices[--history->slice_count];
    sql_number limit = sql_number_of(slice->caves);
    size_t rows = SQL(db, SQL_ANCESTORS(SQL_RECORD ", document") " ORDER BY step DESC", slice->newest.text, limit.text);
    if (rows < slice->caves)
        sql_fail(db, replaced());
    for (size_t row = 0; row < rows && !db->fault; row++) {
        const char *edits = sql_cell(db, row, SQL_RECORD_COLUMNS);
        cave_id expected = cave_id_of_child(&history->read.id, edits);
        history->read = sql_record(db, row);
        sql_fail(db, cave_id_equal(&expected, &history->read.id) ? visit(context, &history->read, edits)
                                                                 : store_damaged_edits(&history->read.id));
    }
}

problem *chain_read(store *db, chain *history, chain_visitor *visit, void *context) {
    if (chain_is_finished(history))
        return NULL;
    if (is_mapped(history))
        fetch_slice(db, history, visit, context);
    else
        map_some(db, history);
    problem *fault = sql_take_fault(db);
    if (!fault || fault->status != 404)
        return fault;
    free(fault);
    return replaced();
}

void chain_free(chain *history) {
    free(history->slices);
    *history = (chain){0};
}

problem *stored_caves_add(void *context, const cave_record *record, const char *edits) {
    stored_caves *caves = context;
    caves->items = reserve(caves->items, &caves->capacity, caves->count + 1, sizeof *caves->items);
    caves->items[caves->count++] = (stored_cave){*record, copy_string(edits)};
    return NULL;
}

void stored_caves_free(stored_caves *caves) {
    for (size_t i = 0; i < caves->count; i++)
        free(caves->items[i].edits);
    free(caves->items);
    *caves = (stored_caves){0};
}
