// The commands that ask a cave, in this process: query and spots.
#include "cave.h"
#include "commands.h"
#include "report.h"

#include <errno.h>
#include <grotto/batch.h>
#include <grotto/digging.h>
#include <stdlib.h>
#include <string.h>

enum {
    CACHE_BYTES = 256 << 20
};

typedef struct asked_cave {
    cli_cave cave;
    grotto_log *log;
    grotto_cache *cache;
    grotto_query *query;
} asked_cave;

// False after saying why. Close it either way.
static bool open_cave(asked_cave *asked, cli_input *input, const cli_options *options) {
    if (!cli_cave_load(&asked->cave, input, options))
        return false;
    asked->log = grotto_log_create(asked->cave.plan);
    asked->cache = grotto_cache_create(CACHE_BYTES);
    if (!asked->log || !asked->cache)
        return cli_fail_no_memory();
    const grotto_query_def def = {asked->cave.plan, grotto_log_history(asked->log), asked->cache,
                                  .worker = asked->cave.worker};
    grotto_error error;
    return (grotto_log_add(asked->log, asked->cave.edits, &error) == GROTTO_OK &&
            grotto_query_open(&def, &asked->query, &error) == GROTTO_OK) ||
           cli_fail_with(input->path, &error);
}

static void close_cave(asked_cave *asked) {
    grotto_query_free(asked->query);
    grotto_cache_free(asked->cache);
    grotto_log_free(asked->log);
    cli_cave_free(&asked->cave);
}

// One byte past the limit is enough for a query to be refused.
static bool read_batch(const char *path, grotto_batch **batch) {
    FILE *file = cli_open_path(path);
    if (!file)
        return false;
    char *text = malloc(GROTTO_MAX_BATCH_BYTES + 1);
    const size_t size = text ? fread(text, 1, GROTTO_MAX_BATCH_BYTES + 1, file) : 0;
    grotto_error error;
    const bool read = (text || cli_fail_no_memory()) &&
                      (!ferror(file) || cli_fail("%s cannot be read: %s.", path, strerror(errno))) &&
                      (grotto_batch_read(text, size, batch, &error) == GROTTO_OK || cli_fail_with(path, &error));
    free(text);
    fclose(file);
    return read;
}

static grotto_status answer(grotto_batch *batch, grotto_query *query, grotto_bytes *json, grotto_error *error) {
    grotto_status status = GROTTO_OK;
    for (size_t part = 0; part < grotto_batch_describe(batch).parts; part++)
        for (bool done = false; status == GROTTO_OK && !done;)
            status = grotto_batch_step(batch, part, query, SIZE_MAX, &done, error);
    return status == GROTTO_OK ? grotto_batch_write(batch, json, error) : status;
}

bool cli_query(const cli_options *options, cli_input *input) {
    asked_cave asked = {0};
    grotto_batch *batch = NULL;
    grotto_bytes json = {0};
    grotto_error error;
    const bool printed =
        read_batch(options->query_path, &batch) && open_cave(&asked, input, options) &&
        (answer(batch, asked.query, &json, &error) == GROTTO_OK || cli_fail_with(options->query_path, &error)) &&
        cli_print(json.data, json.size);
    grotto_bytes_free(&json);
    grotto_batch_free(batch);
    close_cave(&asked);
    return printed;
}

bool cli_spots(const cli_options *options, cli_input *input) {
    asked_cave asked = {0};
    grotto_bytes json = {0};
    grotto_error error;
    const bool printed = open_cave(&asked, input, options) &&
                         (grotto_query_write_spots(asked.query, &options->spots, &json, &error) == GROTTO_OK ||
                          cli_fail("%s", error.detail)) &&
                         cli_print(json.data, json.size);
    grotto_bytes_free(&json);
    close_cave(&asked);
    return printed;
}
