#include "history/footprint.h"

#include "common/limits.h"
#include "common/memory.h"

problem *footprint_check_size(const grotto_cave *plan, grotto_edits edits) {
    double chunks[2] = {0}; // of the caller's edits, and of their effects
    for (size_t i = 0, asked = 0; i < edits.count; i++) {
        bool is_effect = edits.items[i].effect;
        asked += !is_effect;
        grotto_chunk_key first, last;
        if (grotto_edit_rock_range(plan, &edits.items[i], 0, &first, &last))
            chunks[is_effect] += (1.0 + last.x - first.x) * (1.0 + last.y - first.y) * (1.0 + last.z - first.z);
        if (chunks[is_effect] > MAX_EDIT_CHUNKS) {
            problem *fault =
                problem_new(422, "these edits reach over the limit of %d chunks in one request", MAX_EDIT_CHUNKS);
            snprintf(fault->cause.pointer, sizeof fault->cause.pointer, "/edits/%zu", asked - 1);
            return fault;
        }
    }
    return NULL;
}

static void add_touches(footprint *print, const grotto_cave *plan, const grotto_edit *edit, uint32_t index,
                        int32_t lod) {
    grotto_chunk_key first, last, key = {.lod = lod};
    if (!grotto_edit_chunk_range(plan, edit, lod, &first, &last))
        return;
    for (key.x = first.x; key.x <= last.x; key.x++) {
        for (key.y = first.y; key.y <= last.y; key.y++) {
            for (key.z = first.z; key.z <= last.z; key.z++) {
                if (!grotto_edit_touches(plan, edit, key))
                    continue;
                print->touches = reserve(print->touches, &print->capacity, print->count + 1, sizeof(touch));
                print->touches[print->count++] = (touch){key, index};
                print->finest_count += lod == 0;
            }
        }
    }
}

int chunk_key_compare(const grotto_chunk_key *a, const grotto_chunk_key *b) {
    return a->lod != b->lod ? a->lod - b->lod : a->x != b->x ? a->x - b->x : a->y != b->y ? a->y - b->y : a->z - b->z;
}

static int compare_touches(const void *left, const void *right) {
    const touch *a = left, *b = right;
    int order = chunk_key_compare(&a->key, &b->key);
    return order ? order : (a->edit > b->edit) - (a->edit < b->edit);
}

footprint footprint_of(const grotto_cave *plan, grotto_edits edits) {
    footprint print = {0};
    for (size_t i = 0; i < edits.count; i++)
        for (int32_t lod = 0; lod <= GROTTO_MAX_LOD; lod++)
            add_touches(&print, plan, &edits.items[i], (uint32_t)i, lod);
    if (print.count > 0)
        qsort(print.touches, print.count, sizeof(touch), compare_touches);
    return print;
}

grotto_chunk_list footprint_finest_chunks(const footprint *print) {
    grotto_chunk_list chunks = {allocate_zeroed(print->finest_count * sizeof *chunks.keys), 0};
    for (size_t i = 0; i < print->finest_count; i++)
        if (i == 0 || chunk_key_compare(&print->touches[i].key, &print->touches[i - 1].key) != 0)
            chunks.keys[chunks.count++] = print->touches[i].key;
    return chunks;
}

void footprint_free(footprint *print) {
    free(print->touches);
    *print = (footprint){0};
}
