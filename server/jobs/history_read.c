// Each reader walks from a cave to the base of its line, and so on. At each stop, the edits of that line that count
// are those numbered below the stop's own edit count.
#include "common/memory.h"
#include "jobs/history_lines.h"

static size_t count_below(const cell *chunk, uint32_t number) {
    size_t low = 0, high = chunk ? chunk->count : 0;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (chunk->numbers[middle] < number)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static const cave_record *maker_of(const line *run, uint32_t number) {
    size_t low = 0, high = run->revision_count - 1;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (run->revisions[middle]->record.edit_count <= number)
            low = middle + 1;
        else
            high = middle;
    }
    return &run->revisions[low]->record;
}

static const cell *next_cell_in(const line *run, const cell *after, const chunk_region *region) {
    for (const table_entry *entry = (const table_entry *)after; (entry = table_next(&run->cells, entry));) {
        grotto_chunk_key key = ((const cell *)entry)->key;
        double size = region->chunk_size * (1 << key.lod), corner[3] = {key.x * size, key.y * size, key.z * size};
        bool inside = key.lod >= region->first_lod && key.lod <= region->last_lod;
        for (int axis = 0; axis < 3; axis++)
            inside = inside && corner[axis] <= region->box.max[axis] && corner[axis] + size >= region->box.min[axis];
        if (inside)
            return (const cell *)entry;
    }
    return NULL;
}

// The edits of one line that touch a chunk, from its own cell and perhaps its parent's.
typedef struct chunk_edits {
    const cell *cells[2];
    size_t left[2];
} chunk_edits;

static chunk_edits find_chunk_edits(const revision *cave, grotto_chunk_key key, uint32_t layers) {
    const grotto_chunk_key keys[2] = {key, {key.lod + 1, key.x >> 1, key.y >> 1, key.z >> 1}};
    chunk_edits found = {0};
    for (int i = 0; i < (layers & GROTTO_LAYER_SEAMS ? 2 : 1); i++) {
        found.cells[i] = (const cell *)table_find(&cave->line->cells, table_key_of(&keys[i], sizeof key));
        found.left[i] = count_below(found.cells[i], cave->record.edit_count);
    }
    return found;
}

static bool take_newest(chunk_edits *from, uint32_t *number) {
    int64_t newest[2];
    for (int i = 0; i < 2; i++)
        newest[i] = from->left[i] > 0 ? (int64_t)from->cells[i]->numbers[from->left[i] - 1] : -1;
    int64_t taken = newest[0] > newest[1] ? newest[0] : newest[1];
    for (int i = 0; i < 2 && taken >= 0; i++)
        from->left[i] -= newest[i] == taken;
    *number = (uint32_t)taken;
    return taken >= 0;
}

const cave_id *history_last_change(history *all, const revision *cave, grotto_chunk_key key, uint32_t layers) {
    if (!cave)
        return NULL;
    const cave_id *maker = NULL;
    uv_mutex_lock(&all->lock);
    for (; cave && !maker; cave = cave->line->base) {
        chunk_edits touching = find_chunk_edits(cave, key, layers);
        uint32_t number;
        if (take_newest(&touching, &number))
            maker = &maker_of(cave->line, number)->id;
    }
    uv_mutex_unlock(&all->lock);
    return maker;
}

// Edits as the walk meets them: newest first.
typedef struct gathered {
    grotto_edits edits;
    size_t capacity;
} gathered;

static void gather(gathered *found, const line *run, size_t number) {
    found->edits.items = reserve(found->edits.items, &found->capacity, found->edits.count + 1, sizeof(grotto_edit));
    found->edits.items[found->edits.count++] = run->edits[number - run->first_number];
}

static grotto_edits oldest_first(gathered found) {
    grotto_edit *items = found.edits.items;
    for (size_t low = 0, high = found.edits.count; low + 1 < high; low++, high--) {
        grotto_edit swapped = items[low];
        items[low] = items[high - 1];
        items[high - 1] = swapped;
    }
    return found.edits;
}

grotto_edits history_edits_of_chunk(history *all, const revision *cave, grotto_chunk_key key, uint32_t layers) {
    gathered found = {0};
    if (!cave)
        return found.edits;
    uv_mutex_lock(&all->lock);
    for (; cave; cave = cave->line->base) {
        chunk_edits touching = find_chunk_edits(cave, key, layers);
        for (uint32_t number; take_newest(&touching, &number);)
            gather(&found, cave->line, number);
    }
    uv_mutex_unlock(&all->lock);
    return oldest_first(found);
}

grotto_edits history_edits_in_region(history *all, const revision *cave, const chunk_region *region) {
    gathered found = {0};
    uv_mutex_lock(&all->lock);
    for (; cave; cave = cave->line->base) {
        const line *run = cave->line;
        size_t count = cave->record.edit_count - run->first_number;
        bool *wanted = allocate_zeroed(count);
        for (const cell *chunk = NULL; (chunk = next_cell_in(run, chunk, region));)
            for (size_t i = count_below(chunk, cave->record.edit_count); i-- > 0;)
                wanted[chunk->numbers[i] - run->first_number] = true;
        while (count-- > 0)
            if (wanted[count])
                gather(&found, run, run->first_number + count);
        free(wanted);
    }
    uv_mutex_unlock(&all->lock);
    return oldest_first(found);
}

grotto_edits history_edits_from(history *all, const revision *cave, size_t first, size_t most) {
    gathered found = {0};
    uv_mutex_lock(&all->lock);
    for (; cave; cave = cave->line->base) {
        size_t low = larger(first, cave->line->first_number);
        for (size_t number = smaller(first + most, cave->record.edit_count); number > low; number--)
            gather(&found, cave->line, number - 1);
    }
    uv_mutex_unlock(&all->lock);
    return oldest_first(found);
}

static int compare_changes(const void *left, const void *right) {
    const change *a = left, *b = right;
    int order = chunk_key_compare(&a->key, &b->key);
    return order ? order : (a->by->edit_count < b->by->edit_count) - (a->by->edit_count > b->by->edit_count);
}

static size_t keep_newest_of_each(change *changes, size_t count) {
    if (count == 0)
        return 0;
    qsort(changes, count, sizeof *changes, compare_changes);
    size_t kept = 1;
    for (size_t i = 1; i < count; i++)
        if (chunk_key_compare(&changes[i].key, &changes[kept - 1].key) != 0)
            changes[kept++] = changes[i];
    return kept;
}

change *history_changes(history *all, const revision *cave, uint32_t since, const chunk_region *region, size_t *count) {
    change *changes = NULL;
    size_t found = 0, capacity = 0;
    uv_mutex_lock(&all->lock);
    for (; cave && cave->record.edit_count > since; cave = cave->line->base) {
        for (const cell *chunk = NULL; (chunk = next_cell_in(cave->line, chunk, region));) {
            size_t touches = count_below(chunk, cave->record.edit_count);
            if (touches == 0 || chunk->numbers[touches - 1] < since)
                continue;
            changes = reserve(changes, &capacity, found + 1, sizeof *changes);
            changes[found++] = (change){chunk->key, maker_of(cave->line, chunk->numbers[touches - 1])};
        }
    }
    uv_mutex_unlock(&all->lock);
    *count = keep_newest_of_each(changes, found);
    return changes;
}
