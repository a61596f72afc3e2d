#include "common/memory.h"
#include "jobs/history_lines.h"

history *history_new(void) {
    history *all = allocate_zeroed(sizeof *all);
    uv_mutex_init(&all->lock);
    return all;
}

void history_free(history *all) {
    table_free(&all->revisions);
    uv_mutex_destroy(&all->lock);
    free(all);
}

const atomic_size_t *history_bytes(const history *all) {
    return &all->bytes;
}

const cave_record *revision_record(const revision *cave) {
    return &cave->record;
}

static revision *look_up(const history *all, const cave_id *id) {
    return (revision *)table_find(&all->revisions, table_key_of(id->text, GROTTO_ID_LENGTH));
}

revision *history_find(history *all, const cave_id *id) {
    uv_mutex_lock(&all->lock);
    revision *cave = look_up(all, id);
    if (cave)
        cave->line->references++;
    uv_mutex_unlock(&all->lock);
    return cave;
}

void history_forget(history *all, const cave_id *id) {
    uv_mutex_lock(&all->lock);
    revision *cave = look_up(all, id);
    if (cave)
        table_remove(&all->revisions, &cave->entry);
    uv_mutex_unlock(&all->lock);
}

bool history_find_ancestor(history *all, const revision *cave, const cave_id *id, uint32_t *edit_count) {
    uv_mutex_lock(&all->lock);
    const revision *ancestor = look_up(all, id);
    while (ancestor && cave && cave->line != ancestor->line)
        cave = cave->line->base;
    bool found = ancestor && cave && ancestor->record.edit_count <= cave->record.edit_count;
    *edit_count = found ? ancestor->record.edit_count : 0;
    uv_mutex_unlock(&all->lock);
    return found;
}

// reserve(), counting the bytes.
static void *grow(line *run, void *items, size_t *capacity, size_t count, size_t item_size) {
    size_t before = *capacity;
    items = reserve(items, capacity, count, item_size);
    run->bytes += (*capacity - before) * item_size;
    return items;
}

// Bytes that an item in a table takes besides its own: its bucket, and the allocator's share.
enum {
    ITEM_OVERHEAD = 48
};

static void index_touch(line *run, grotto_chunk_key key, uint32_t number) {
    table_key hashed = table_key_of(&key, sizeof key);
    cell *chunk = (cell *)table_find(&run->cells, hashed);
    if (!chunk) {
        chunk = allocate_zeroed(sizeof *chunk);
        chunk->key = key;
        chunk->entry.key = hashed;
        chunk->entry.key.bytes = &chunk->key;
        table_insert(&run->cells, &chunk->entry);
        run->bytes += sizeof *chunk + ITEM_OVERHEAD;
    }
    chunk->numbers = grow(run, chunk->numbers, &chunk->capacity, chunk->count + 1, sizeof *chunk->numbers);
    chunk->numbers[chunk->count++] = number;
}

static line *line_to_extend(revision *parent) {
    if (parent && parent->line->revisions[parent->line->revision_count - 1] == parent)
        return parent->line;
    line *fork = allocate_zeroed(sizeof *fork);
    fork->base = parent;
    if (parent) {
        fork->first_number = parent->record.edit_count;
        parent->line->references++;
    }
    return fork;
}

static revision *append(history *all, revision *parent, const cave_record *record, grotto_edits edits,
                        const footprint *print) {
    line *run = line_to_extend(parent);
    size_t bytes_before = run->bytes;
    uint32_t first = parent ? parent->record.edit_count : 0;
    size_t offset = first - run->first_number;
    run->edits = grow(run, run->edits, &run->edit_capacity, offset + edits.count, sizeof(grotto_edit));
    memcpy(run->edits + offset, edits.items, edits.count * sizeof(grotto_edit));
    for (size_t i = 0; i < print->count; i++)
        index_touch(run, print->touches[i].key, first + print->touches[i].edit);

    revision *cave = allocate_zeroed(sizeof *cave);
    cave->line = run;
    cave->record = *record;
    cave->entry.key = table_key_of(cave->record.id.text, GROTTO_ID_LENGTH);
    table_insert(&all->revisions, &cave->entry);
    run->revisions = grow(run, run->revisions, &run->revision_capacity, run->revision_count + 1, sizeof(revision *));
    run->revisions[run->revision_count++] = cave;
    run->bytes += sizeof *cave + ITEM_OVERHEAD;
    all->bytes += run->bytes - bytes_before;
    return cave;
}

revision *history_extend(history *all, revision *parent, const cave_record *record, grotto_edits edits,
                         const footprint *print) {
    uv_mutex_lock(&all->lock);
    revision *cave = look_up(all, &record->id);
    if (!cave)
        cave = append(all, parent, record, edits, print);
    cave->line->references++;
    uv_mutex_unlock(&all->lock);
    return cave;
}

static void free_line(history *all, line *run) {
    for (size_t i = 0; i < run->revision_count; i++) {
        table_remove(&all->revisions, &run->revisions[i]->entry);
        free(run->revisions[i]);
    }
    for (table_entry *entry = table_next(&run->cells, NULL), *next; entry; entry = next) {
        next = table_next(&run->cells, entry);
        free(((cell *)entry)->numbers);
        free(entry);
    }
    table_free(&run->cells);
    all->bytes -= run->bytes;
    free(run->revisions);
    free(run->edits);
    free(run);
}

void history_release(history *all, revision *cave) {
    uv_mutex_lock(&all->lock);
    while (cave && --cave->line->references == 0) {
        line *run = cave->line;
        cave = run->base;
        free_line(all, run);
    }
    uv_mutex_unlock(&all->lock);
}
