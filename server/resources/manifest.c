#include "resources/manifest.h"

#include "common/memory.h"

#include <grotto/manifest.h>

static grotto_chunk_list finest_chunks(const footprint *print) {
    grotto_chunk_list chunks = {allocate_zeroed(print->finest_count * sizeof *chunks.keys), 0};
    for (size_t i = 0; i < print->finest_count; i++)
        if (i == 0 || chunk_key_compare(&print->touches[i].key, &print->touches[i - 1].key) != 0)
            chunks.keys[chunks.count++] = print->touches[i].key;
    return chunks;
}

problem *manifest_write(const cave_record *record, const plan *made, const footprint *changed, grotto_bytes *json) {
    grotto_chunk_list chunks = changed ? finest_chunks(changed) : (grotto_chunk_list){0};
    const grotto_manifest_def def = {
        .id = record->id.text,
        .root = record->root.text,
        .parent = record->parent.text,
        .edit_count = record->edit_count,
        .shared = made->shared_manifest,
        .changed = changed ? &chunks : NULL,
    };
    grotto_error error;
    grotto_status status = grotto_cave_write_manifest(made->cave, &def, json, &error);
    free(chunks.keys);
    return problem_from_core(status, &error);
}

problem *manifest_answer(answer *into, const tools *with, const cave_record *record, const plan *made,
                         const footprint *changed) {
    grotto_bytes json;
    problem *fault = manifest_write(record, made, changed, &json);
    into->about = record->id;
    return fault ? fault : answer_take(into, with, json);
}
