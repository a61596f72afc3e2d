#include "resources/root.h"

#include "common/memory.h"

problem *root_cave_describe(root_cave *root, const grotto_spec *spec) {
    grotto_bytes canonical;
    grotto_error error;
    grotto_status status = grotto_spec_write(spec, &canonical, &error);
    if (status != GROTTO_OK)
        return problem_from_core(status, &error);
    text_add_bytes(&root->canonical, canonical.data, canonical.size);
    grotto_bytes_free(&canonical);
    cave_id id = cave_id_from(grotto_spec_id(spec));
    root->record = (cave_record){.id = id, .root = id, .generator = grotto_spec_generator(spec)};
    root->name = grotto_spec_name(spec) ? copy_string(grotto_spec_name(spec)) : NULL;
    return NULL;
}

plan *root_cave_plan(root_cave *root, service *owner) {
    grotto_spec *spec = root->spec;
    root->spec = NULL;
    return plan_get_for_spec(owner, spec);
}

store_root root_cave_stored(const root_cave *root) {
    return (store_root){&root->record, root->name, root->canonical.data, root->lifetime};
}

void root_cave_free(root_cave *root) {
    grotto_spec_free(root->spec);
    text_free(&root->canonical);
    free(root->name);
}
