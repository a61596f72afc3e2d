// What a held cave's history says of a chunk, a region or a request. Readers share the family's lock.
#include "common/memory.h"
#include "history/line.h"

static void begin_reading(const edited_cave *cave) {
    uv_rwlock_rdlock(&cave->line->family->lock);
}

static void end_reading(const edited_cave *cave) {
    uv_rwlock_rdunlock(&cave->line->family->lock);
}

static uint32_t end_of(const edited_cave *cave) {
    return cave ? cave->end : 0;
}

static uint32_t edit_count_of(const edited_cave *cave) {
    return cave ? cave->record.edit_count : 0;
}

// The line's first cave whose `measure` is over `value`.
static const edited_cave *first_past(const line *run, uint32_t measure(const edited_cave *), uint32_t value) {
    size_t low = 0, high = run->cave_count - 1;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (measure(run->caves[middle]) <= value)
            low = middle + 1;
        else
            high = middle;
    }
    return run->caves[low];
}

// The cave whose request made the newest of these edits.
static const cave_record *newest_maker(touches found) {
    return &first_past(found.cell->node.owner, end_of, found.cell->numbers[found.count - 1])->record;
}

const edited_cave *history_maker_of(const edited_cave *cave, uint32_t offset) {
    begin_reading(cave);
    const line *run = cave->line;
    while (edit_count_of(run->base) > offset)
        run = edit_count_of(run->jump->base) > offset ? run->jump : run->base->line;
    const edited_cave *maker = first_past(run, edit_count_of, offset);
    end_reading(cave);
    return maker;
}

void edited_cave_lend_edits(const edited_cave *cave, void (*read)(void *context, grotto_edits edits), void *context) {
    const size_t first = end_of(cave->parent);
    begin_reading(cave);
    read(context, (grotto_edits){cave->line->edits + (first - cave->line->first_number), cave->end - first});
    end_reading(cave);
}

static void copy_edits(void *into, grotto_edits edits) {
    const size_t bytes = edits.count * sizeof(grotto_edit);
    *(grotto_edits *)into = (grotto_edits){memcpy(allocate_zeroed(bytes), edits.items, bytes), edits.count};
}

grotto_request edited_cave_request(const edited_cave *cave) {
    grotto_request copy = {
        .edit_count = cave->record.edit_count - edit_count_of(cave->parent),
        .meta = cave->meta ? copy_string(cave->meta) : NULL,
    };
    edited_cave_lend_edits(cave, copy_edits, &copy.edits);
    grotto_edits_retain(copy.edits);
    return copy;
}

const cave_id *history_last_change(const edited_cave *cave, grotto_chunk_key key, uint32_t layers) {
    if (!cave)
        return NULL;
    grotto_chunk_key sources[GROTTO_MAX_CHUNK_SOURCES];
    const cave_record *last = NULL;
    begin_reading(cave);
    for (size_t i = grotto_chunk_sources(key, layers, sources); i-- > 0;) {
        touches found = line_touches(cave, index_find(&cave->line->index, sources[i]));
        const cave_record *maker = found.cell ? newest_maker(found) : NULL;
        if (maker && (!last || maker->edit_count > last->edit_count))
            last = maker;
    }
    end_reading(cave);
    return last ? &last->id : NULL;
}

typedef struct numbered_edit {
    uint32_t number;
    const grotto_edit *edit;
} numbered_edit;

// The edits of some cells. One that touches several may be there several times, unless `seen` is kept.
typedef struct gathering {
    const edited_cave *cave;
    numbered_edit *edits;
    size_t count, capacity;
    size_t cells;
    uint8_t *seen; // a bit for each number; NULL where there are too few cells to be worth clearing one
} gathering;

static void gather_cell(void *context, grotto_chunk_key key, const cell *found) {
    (void)key;
    gathering *into = context;
    touches next = line_touches(into->cave, found);
    into->cells += next.cell != NULL;
    for (; next.cell; next = (touches){next.cell->earlier, next.cell->earlier_count}) {
        const line *run = next.cell->node.owner;
        into->edits = reserve(into->edits, &into->capacity, into->count + next.count, sizeof *into->edits);
        while (next.count-- > 0) {
            uint32_t number = next.cell->numbers[next.count];
            if (into->seen && into->seen[number / 8] >> number % 8 & 1)
                continue;
            if (into->seen)
                into->seen[number / 8] |= (uint8_t)(1 << number % 8);
            into->edits[into->count++] = (numbered_edit){number, &run->edits[number - run->first_number]};
        }
    }
}

static int compare_newest_first(const void *left, const void *right) {
    const numbered_edit *a = left, *b = right;
    return (a->number < b->number) - (a->number > b->number);
}

static grotto_edits finish_gathering(gathering *found) {
    if (found->cells > 1 && found->count > 1) // one cell gives its edits newest first
        qsort(found->edits, found->count, sizeof *found->edits, compare_newest_first);
    grotto_edits edits = {must(malloc(found->count * sizeof(grotto_edit) + 1)), 0};
    for (size_t i = found->count; i-- > 0;)
        if (i == 0 || found->edits[i].number != found->edits[i - 1].number)
            edits.items[edits.count++] = *found->edits[i].edit;
    free(found->edits);
    free(found->seen);
    return edits;
}

grotto_edits history_edits_of_chunk(const edited_cave *cave, grotto_chunk_key key, uint32_t layers) {
    if (!cave)
        return (grotto_edits){0};
    grotto_chunk_key sources[GROTTO_MAX_CHUNK_SOURCES];
    gathering found = {.cave = cave};
    begin_reading(cave);
    for (size_t i = grotto_chunk_sources(key, layers, sources); i-- > 0;)
        gather_cell(&found, sources[i], index_find(&cave->line->index, sources[i]));
    grotto_edits edits = finish_gathering(&found);
    end_reading(cave);
    return edits;
}

grotto_edits history_edits_in_region(const edited_cave *cave, const chunk_region *region) {
    if (!cave)
        return (grotto_edits){0};
    gathering found = {.cave = cave, .seen = allocate_zeroed(cave->end / 8 + 1)};
    begin_reading(cave);
    index_visit(&cave->line->index, region, 0, gather_cell, &found);
    grotto_edits edits = finish_gathering(&found);
    end_reading(cave);
    return edits;
}

typedef struct change_list {
    const edited_cave *cave;
    uint32_t since;
    change *items;
    size_t count, capacity;
} change_list;

static void add_change(void *context, grotto_chunk_key key, const cell *found) {
    change_list *changes = context;
    touches newest = line_touches(changes->cave, found);
    if (!newest.cell || newest.cell->numbers[newest.count - 1] < changes->since)
        return;
    changes->items = reserve(changes->items, &changes->capacity, changes->count + 1, sizeof(change));
    changes->items[changes->count++] = (change){key, newest_maker(newest)};
}

static int compare_changes(const void *left, const void *right) {
    return chunk_key_compare(&((const change *)left)->key, &((const change *)right)->key);
}

change *history_changes(const edited_cave *cave, uint32_t since, const chunk_region *region, size_t *count) {
    change_list changes = {.cave = cave, .since = since};
    if (cave) {
        begin_reading(cave);
        index_visit(&cave->line->index, region, since, add_change, &changes);
        end_reading(cave);
    }
    if (changes.count > 0)
        qsort(changes.items, changes.count, sizeof(change), compare_changes);
    *count = changes.count;
    return changes.items;
}
