#include "cave.h"

#include "crew.h"
#include "interrupt.h"
#include "report.h"

#include <grotto/manifest.h>
#include <grotto/save.h>
#include <stdlib.h>
#include <string.h>

static bool plan(cli_cave *cave, const grotto_spec *spec, const char *path) {
    grotto_error error;
    return grotto_cave_plan(spec, cave->worker, &(grotto_cancel){cli_interrupted, NULL}, &cave->plan, &error) ==
               GROTTO_OK ||
           cli_fail_with(path, &error);
}

static void start_at_root(cli_cave *cave, const grotto_spec *spec) {
    memcpy(cave->root, grotto_spec_id(spec), sizeof cave->root);
    memcpy(cave->id, cave->root, sizeof cave->id);
}

static bool load_spec(cli_cave *cave, const cli_input *input) {
    grotto_error error;
    if (grotto_spec_read(input->head.data, input->head.size, &cave->spec, &error) != GROTTO_OK)
        return cli_fail_with(input->path, &error);
    start_at_root(cave, cave->spec);
    return plan(cave, cave->spec, input->path);
}

static bool append_edits(grotto_edits *history, size_t *capacity, grotto_edits more) {
    if (history->count + more.count > *capacity) {
        *capacity = 2 * history->count + more.count;
        grotto_edit *items = reallocarray(history->items, *capacity, sizeof *items);
        if (!items)
            return cli_fail_no_memory();
        history->items = items;
    }
    memcpy(history->items + history->count, more.items, more.count * sizeof *more.items);
    history->count += more.count;
    grotto_edits_retain(more);
    return true;
}

static bool read_history(cli_cave *cave, grotto_save *save, const char *path) {
    start_at_root(cave, grotto_save_spec(save));
    for (size_t capacity = 0; !cli_interrupted(NULL);) {
        grotto_save_request request;
        grotto_error error;
        if (grotto_save_next(save, &request, &error) != GROTTO_OK)
            return cli_fail_with(path, &error);
        if (!request.request.edits.count)
            return true;
        if (!append_edits(&cave->edits, &capacity, request.request.edits))
            return false;
        cave->edit_count += request.request.edit_count;
        memcpy(cave->parent, cave->id, sizeof cave->parent);
        memcpy(cave->id, request.id, sizeof cave->id);
    }
    return false;
}

// The history comes before the plan, because only its end shows that the spec is unaltered.
static bool load_save(cli_cave *cave, cli_input *input) {
    FILE *file = cli_input_replay(input);
    if (!file)
        return cli_fail_no_memory();
    grotto_save *save = NULL;
    grotto_error error;
    const bool loaded = (grotto_save_open(file, &save, &error) == GROTTO_OK || cli_fail_with(input->path, &error)) &&
                        read_history(cave, save, input->path) && plan(cave, grotto_save_spec(save), input->path);
    grotto_save_free(save);
    fclose(file);
    return loaded;
}

bool cli_cave_load(cli_cave *cave, cli_input *input, const cli_options *options) {
    *cave = (cli_cave){.worker = grotto_worker_create(GROTTO_SIMD_AUTO)};
    if (!cave->worker)
        return cli_fail_no_memory();
    grotto_worker_use_crew(cave->worker, cli_crew(options));
    return input->is_save ? load_save(cave, input) : load_spec(cave, input);
}

grotto_status cli_cave_write_manifest(const cli_cave *cave, grotto_bytes *json, grotto_error *error) {
    const grotto_manifest_def def = {
        .id = cave->id, .root = cave->root, .parent = cave->parent, .edit_count = cave->edit_count};
    return grotto_cave_write_manifest(cave->plan, &def, json, error);
}

void cli_cave_free(cli_cave *cave) {
    grotto_cave_free(cave->plan);
    grotto_spec_free(cave->spec);
    grotto_worker_free(cave->worker);
    grotto_edits_release(cave->edits);
    free(cave->edits.items);
}
