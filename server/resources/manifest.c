#include "resources/manifest.h"

#include <grotto/manifest.h>

problem *manifest_write(const cave_record *record, const plan *made, const grotto_chunk_list *changed,
                        grotto_bytes *json) {
    const grotto_manifest_def def = {
        .id = record->id.text,
        .root = record->root.text,
        .parent = record->parent.text,
        .edit_count = record->edit_count,
        .shared = made->shared_manifest,
        .changed = changed,
    };
    grotto_error error;
    grotto_status status = grotto_cave_write_manifest(made->cave, &def, json, &error);
    return problem_from_core(status, &error);
}

problem *manifest_answer(answer *into, const tools *with, const cave_record *record, const plan *made,
                         const grotto_chunk_list *changed) {
    grotto_bytes json;
    problem *fault = manifest_write(record, made, changed, &json);
    into->about = record->id;
    return fault ? fault : answer_take(into, with, json);
}
