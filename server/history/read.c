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

// The edits of some cells, as runs of rising numbers. One that touches several cells is in several runs.
typedef struct gathering {
    const edited_cave *cave;
    uint32_t first; // lower numbers are left out
    touches *runs;
    size_t count, capacity;
} gathering;

static void gather_cell(void *context, grotto_chunk_key key, const cell *found) {
    (void)key;
    gathering *into = context;
    for (touches next = line_touches(into->cave, found); next.cell && next.cell->numbers[next.count - 1] >= into->first;
         next = (touches){next.cell->earlier, next.cell->earlier_count}) {
        into->runs = reserve(into->runs, &into->capacity, into->count + 1, sizeof *into->runs);
        into->runs[into->count++] = next;
    }
}

// For 64 numbers: a bit for each that was gathered, and how many lower ones were.
typedef struct tally {
    uint64_t bits;
    size_t before;
} tally;

static size_t place_of(const tally *tallies, uint32_t number) {
    const tally *near = &tallies[number / 64];
    return near->before + (size_t)__builtin_popcountll(near->bits & ((UINT64_C(1) << number % 64) - 1));
}

// An edit's place is the count of lower numbers, so nothing is sorted. Those that `known` has are not copied again.
static grotto_edits finish_gathering(gathering *found, grotto_edits known) {
    const touches *const end = found->runs ? found->runs + found->count : NULL;
    const size_t words = found->count ? found->cave->end / 64 + 1 : 0;
    tally *tallies = allocate_zeroed((words + 1) * sizeof *tallies);
    for (const touches *run = found->runs; run != end; run++)
        for (const uint32_t *number = run->cell->numbers + cell_count_below(run->cell, found->first);
             number < run->cell->numbers + run->count; number++)
            tallies[*number / 64].bits |= UINT64_C(1) << *number % 64;
    for (size_t word = 0; word < words; word++)
        tallies[word + 1].before = tallies[word].before + (size_t)__builtin_popcountll(tallies[word].bits);
    const size_t count = tallies[words].before;
    const grotto_edits edits = {must(realloc(known.items, count * sizeof(grotto_edit) + 1)), count};
    for (const touches *run = found->runs; run != end; run++) {
        const line *owner = run->cell->node.owner;
        for (size_t at = run->count; at-- > 0;) {
            const uint32_t number = run->cell->numbers[at];
            const size_t place = place_of(tallies, number);
            if (place < known.count || number < found->first)
                break;
            edits.items[place] = owner->edits[number - owner->first_number];
        }
    }
    free(tallies);
    free(found->runs);
    return edits;
}

grotto_edits history_update_edits(const edited_cave *cave, grotto_chunk_key key, uint32_t layers, grotto_edits known) {
    grotto_chunk_key sources[GROTTO_MAX_CHUNK_SOURCES];
    gathering found = {.cave = cave};
    begin_reading(cave);
    for (size_t i = grotto_chunk_sources(key, layers, sources); i-- > 0;)
        gather_cell(&found, sources[i], index_find(&cave->line->index, sources[i]));
    grotto_edits edits = finish_gathering(&found, known);
    end_reading(cave);
    return edits;
}

grotto_edits history_edits_of_chunk(const edited_cave *cave, grotto_chunk_key key, uint32_t layers) {
    return cave ? history_update_edits(cave, key, layers, (grotto_edits){0}) : (grotto_edits){0};
}

uint64_t history_lineage(const edited_cave *cave) {
    return cave->line->serial;
}

size_t history_length(const edited_cave *cave) {
    return end_of(cave);
}

grotto_edits history_edits_in_region(const edited_cave *cave, const chunk_region *region) {
    return history_some_edits(cave, region, (grotto_edit_filter){0});
}

grotto_edits history_some_edits(const edited_cave *cave, const chunk_region *region, grotto_edit_filter filter) {
    if (!cave)
        return (grotto_edits){0};
    gathering found = {cave, .first = (uint32_t)filter.first};
    begin_reading(cave);
    index_visit(filter.only_marks ? &cave->line->marks : &cave->line->index, region, found.first, gather_cell, &found);
    grotto_edits edits = finish_gathering(&found, (grotto_edits){0});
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
