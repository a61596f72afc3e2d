#include "edit_index.h"

#include "interrupt.h"
#include "report.h"

#include <stdlib.h>

enum {
    MOST_TOUCHES = 1 << 26, // far more than a daemon lets one history make; it bounds what a forged save can allocate
};

static bool add_touch(cli_edit_index *index, cli_touches *touches, uint32_t edit) {
    if (++index->touch_count > MOST_TOUCHES)
        return cli_fail("The edits touch chunks more than the limit of %d times. Build a smaller part.", MOST_TOUCHES);
    if (touches->count == touches->capacity) {
        const uint32_t capacity = 2 * touches->capacity + 4;
        uint32_t *edits = reallocarray(touches->edits, capacity, sizeof *edits);
        if (!edits)
            return cli_fail_no_memory();
        *touches = (cli_touches){edits, touches->count, capacity};
    }
    touches->edits[touches->count++] = edit;
    return true;
}

// Scans the sources in the edit's range, and seeks past those outside it. So a vast edit costs no more than a scan.
static bool add_edit(cli_edit_index *index, uint32_t number, int32_t lod) {
    const grotto_edit *edit = &index->cave->edits.items[number];
    const cli_key_set *sources = &index->sources;
    grotto_chunk_key first, last;
    if (!grotto_edit_chunk_range(index->cave->plan, edit, lod, &first, &last))
        return true;
    for (size_t at = cli_key_set_seek(sources, first); at < sources->count;) {
        const grotto_chunk_key key = sources->keys[at];
        if (key.lod != lod || key.x > last.x)
            break;
        if (key.y < first.y || key.y > last.y) {
            at = cli_key_set_seek(sources, (grotto_chunk_key){lod, key.x + (key.y > last.y), first.y, first.z});
        } else if (key.z < first.z || key.z > last.z) {
            at = cli_key_set_seek(sources, (grotto_chunk_key){lod, key.x, key.y + (key.z > last.z), first.z});
        } else {
            if (grotto_edit_touches(index->cave->plan, edit, key) && !add_touch(index, &index->touches[at], number))
                return false;
            at++;
        }
    }
    return true;
}

static bool list_sources(cli_edit_index *index, grotto_chunk_list chunks) {
    for (size_t i = 0; i < chunks.count; i++) {
        grotto_chunk_key sources[GROTTO_MAX_CHUNK_SOURCES];
        for (size_t left = grotto_chunk_sources(chunks.keys[i], index->layers, sources); left-- > 0;)
            if (!cli_key_set_add(&index->sources, sources[left]))
                return false;
    }
    cli_key_set_sort(&index->sources);
    return true;
}

bool cli_edit_index_make(cli_edit_index *index, const cli_cave *cave, grotto_chunk_list chunks, uint32_t layers) {
    *index = (cli_edit_index){.cave = cave, .layers = layers};
    if (!cave->edits.count)
        return true;
    if (!list_sources(index, chunks))
        return cli_fail_no_memory();
    const cli_key_set *sources = &index->sources;
    if (!sources->count)
        return true;
    index->touches = calloc(sources->count, sizeof *index->touches);
    if (!index->touches)
        return cli_fail_no_memory();
    for (uint32_t number = 0; number < cave->edits.count; number++)
        for (int32_t lod = sources->keys[0].lod; lod <= sources->keys[sources->count - 1].lod; lod++)
            if (cli_interrupted(NULL) || !add_edit(index, number, lod))
                return false;
    return true;
}

// Removes the earliest edit from the front of every list that has it. UINT32_MAX when all are empty.
static uint32_t take_earliest(cli_touches *lists, size_t count) {
    uint32_t earliest = UINT32_MAX;
    for (size_t i = 0; i < count; i++)
        if (lists[i].count && *lists[i].edits < earliest)
            earliest = *lists[i].edits;
    for (size_t i = 0; i < count; i++)
        if (lists[i].count && *lists[i].edits == earliest) {
            lists[i].edits++;
            lists[i].count--;
        }
    return earliest;
}

bool cli_edit_index_find(const cli_edit_index *index, grotto_chunk_key key, grotto_edits *edits) {
    *edits = (grotto_edits){0};
    if (!index->touches)
        return true;
    grotto_chunk_key sources[GROTTO_MAX_CHUNK_SOURCES];
    cli_touches lists[GROTTO_MAX_CHUNK_SOURCES];
    const size_t count = grotto_chunk_sources(key, index->layers, sources);
    size_t most = 0;
    for (size_t i = 0; i < count; i++) {
        lists[i] = index->touches[cli_key_set_seek(&index->sources, sources[i])];
        most += lists[i].count;
    }
    edits->items = reallocarray(NULL, most + 1, sizeof *edits->items);
    for (uint32_t number; edits->items && (number = take_earliest(lists, count)) != UINT32_MAX;)
        edits->items[edits->count++] = index->cave->edits.items[number];
    return edits->items != NULL;
}

void cli_edit_index_free(cli_edit_index *index) {
    for (size_t i = 0; index->touches && i < index->sources.count; i++)
        free(index->touches[i].edits);
    free(index->touches);
    free(index->sources.keys);
}
