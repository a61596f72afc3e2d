#include "history/line.h"

#include "common/memory.h"

// Bytes that a cave takes besides its own: its bucket in the family's table, and the allocator's share.
enum {
    CAVE_OVERHEAD = 48
};

const edited_cave *line_newest_ancestor(const line *run, const edited_cave *cave) {
    const line *at = cave->line;
    if (at->depth <= run->depth)
        return at == run ? cave : NULL;
    while (at->depth > run->depth + 1)
        at = at->jump->depth > run->depth ? at->jump : at->base->line;
    return at->base->line == run ? at->base : NULL;
}

size_t cell_count_below(const cell *found, uint32_t number) {
    size_t low = 0, high = found->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (found->numbers[middle] < number)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

touches line_touches(const edited_cave *cave, const cell *found) {
    if (!found)
        return (touches){0};
    size_t count = cell_count_below(found, line_newest_ancestor(found->node.owner, cave)->end);
    return count > 0 ? (touches){found, count} : (touches){found->earlier, found->earlier_count};
}

// reserve(), counting the bytes.
static void *grow(line *run, void *items, size_t *capacity, size_t count, size_t item_size) {
    size_t before = *capacity;
    items = reserve(items, capacity, count, item_size);
    run->bytes += (*capacity - before) * item_size;
    return items;
}

static void add_touch(line *run, chunk_index *index, grotto_chunk_key key, uint32_t number) {
    cell *own = index_claim(index, run, key, number);
    if (own->count == 0) {
        touches before = line_touches(run->base, own->earlier);
        own->earlier = before.cell;
        own->earlier_count = before.count;
    }
    own->numbers = grow(run, own->numbers, &own->capacity, own->count + 1, sizeof *own->numbers);
    own->numbers[own->count++] = number;
}

static line *line_to_extend(family *home, edited_cave *parent) {
    if (parent && parent->line->caves[parent->line->cave_count - 1] == parent)
        return parent->line;
    static atomic_uint_least64_t lines_made;
    line *fork = allocate_zeroed(sizeof *fork);
    fork->serial = ++lines_made;
    fork->family = home;
    fork->base = parent;
    fork->jump = fork;
    if (!parent)
        return fork;
    line *above = parent->line;
    above->references++;
    fork->first_number = parent->end;
    fork->depth = above->depth + 1;
    bool equal_jumps = above->depth - above->jump->depth == above->jump->depth - above->jump->jump->depth;
    fork->jump = equal_jumps ? above->jump->jump : above;
    memcpy(fork->index.trees, above->index.trees, sizeof fork->index.trees);
    memcpy(fork->marks.trees, above->marks.trees, sizeof fork->marks.trees);
    return fork;
}

static size_t bytes_of(const line *run) {
    return run->bytes + run->index.bytes + run->marks.bytes;
}

edited_cave *line_append(family *home, edited_cave *parent, const cave_record *record, const grotto_request *request,
                         const footprint *print, atomic_size_t *bytes) {
    line *run = line_to_extend(home, parent);
    size_t bytes_before = bytes_of(run);
    const grotto_edits edits = request->edits;
    uint32_t first = parent ? parent->end : 0;
    size_t offset = first - run->first_number;
    run->edits = grow(run, run->edits, &run->edit_capacity, offset + edits.count, sizeof(grotto_edit));
    memcpy(run->edits + offset, edits.items, edits.count * sizeof(grotto_edit));
    grotto_edits_retain(edits);
    run->bytes += edits_bytes(edits) - edits.count * sizeof(grotto_edit);
    for (size_t i = 0; i < print->count; i++) {
        const touch *one = &print->touches[i];
        add_touch(run, &run->index, one->key, first + one->edit);
        if (one->key.lod == 0 && edits.items[one->edit].op == GROTTO_MARK)
            add_touch(run, &run->marks, one->key, first + one->edit);
    }

    edited_cave *cave = allocate_zeroed(sizeof *cave);
    cave->line = run;
    cave->parent = parent;
    cave->record = *record;
    cave->end = first + (uint32_t)edits.count;
    cave->meta = request->meta ? copy_string(request->meta) : NULL;
    cave->entry.key = table_key_of(cave->record.id.text, GROTTO_ID_LENGTH);
    table_insert(&home->caves, &cave->entry);
    run->caves = grow(run, run->caves, &run->cave_capacity, run->cave_count + 1, sizeof(edited_cave *));
    run->caves[run->cave_count++] = cave;
    run->bytes += sizeof *cave + CAVE_OVERHEAD + (run->cave_count == 1 ? sizeof *run : 0);
    run->bytes += cave->meta ? strlen(cave->meta) + 1 : 0;
    *bytes += bytes_of(run) - bytes_before;
    return cave;
}

void line_free(line *run, atomic_size_t *bytes) {
    grotto_edits_release((grotto_edits){run->edits, run->caves[run->cave_count - 1]->end - run->first_number});
    for (size_t i = 0; i < run->cave_count; i++) {
        table_remove(&run->family->caves, &run->caves[i]->entry);
        free(run->caves[i]->meta);
        free(run->caves[i]);
    }
    *bytes -= bytes_of(run);
    index_free(&run->index);
    index_free(&run->marks);
    free(run->caves);
    free(run->edits);
    free(run);
}
